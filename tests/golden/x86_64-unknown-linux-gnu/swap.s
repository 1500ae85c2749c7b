	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rax
	movabsq	$_JIT_OPARG_16, %rcx
	movzwl	%cx, %ecx
	movq	$-2, %rdx
	subq	%rcx, %rdx
	movq	(%r13,%rdx,8), %rcx
	movq	%rcx, -8(%r13)
	movq	%rax, (%r13,%rdx,8)
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
