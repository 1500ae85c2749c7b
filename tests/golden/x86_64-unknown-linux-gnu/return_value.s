	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	16(%r14), %rax
	testq	%rax, %rax
	jne	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_1:
	leaq	-8(%r13), %rax
	movq	%rax, (%r12)
	movq	-8(%r13), %rax
	retq
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
# %bb.2:
	decq	%rax
	movq	%rax, 16(%r14)
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
