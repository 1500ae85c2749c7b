	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	subq	$24, %rsp
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %edi
	movabsq	$_JIT_OPERAND0_32, %rax
	movl	%eax, %esi
	movq	-8(%r13), %r8
	movq	8(%r12), %rcx
	movq	16(%r12), %r9
	movups	24(%r12), %xmm0
	movq	40(%r12), %rax
	movq	%rax, 16(%rsp)
	movups	%xmm0, (%rsp)
	movabsq	$_JIT_OPERAND1, %rdx
	callq	*vm_trace@GOTPCREL(%rip)
	addq	$24, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPERAND1
