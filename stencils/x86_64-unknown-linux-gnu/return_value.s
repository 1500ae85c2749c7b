	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	16(%r14), %rax
	testq	%rax, %rax
	je	.LBB0_1
# %bb.2:
	decq	%rax
	movq	%rax, 16(%r14)
	jmp	_JIT_CONTINUE                   # TAILCALL
.LBB0_1:
	leaq	-8(%r13), %rax
	movq	%rax, (%r12)
	movq	-8(%r13), %rax
	retq
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
