	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movabsq	$_JIT_OPERAND1, %rax
	testb	$1, %al
	jne	.LBB0_3
# %bb.1:
	movq	(%rax), %rcx
	testq	%rcx, %rcx
	js	.LBB0_3
# %bb.2:
	incq	%rcx
	movq	%rcx, (%rax)
.LBB0_3:
	movq	%rax, (%r13)
	addq	$8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND1
