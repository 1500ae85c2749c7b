	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	%r13, %rax
	addq	$-16, %r13
	movq	-16(%rax), %rcx
	cmpq	-8(%rax), %rcx
	jge	_JIT_CONTINUE                   # TAILCALL
# %bb.1:
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
