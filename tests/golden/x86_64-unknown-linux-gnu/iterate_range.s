	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rax
	testb	$1, %al
	jne	.LBB0_4
# %bb.1:
	cmpq	$4, 8(%rax)
	je	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_4:
	movq	$1, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
# %bb.2:
	movq	32(%rax), %rcx
	cmpq	40(%rax), %rcx
	jge	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	leaq	1(%rcx), %rdx
	movq	%rdx, 32(%rax)
	leaq	1(,%rcx,2), %rax
	movq	%rax, (%r13)
	addq	$8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
