	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movabsq	$_JIT_OPERAND0_32, %rax
	movl	%eax, %eax
	movabsq	$_JIT_OPARG_16, %rcx
	movzwl	%cx, %ecx
	addq	%rax, %rcx
	movq	%rcx, 8(%r12)
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPARG_16
