	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	16(%r14), %rdi
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	cmpq	%rax, %rdi
	jbe	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
# %bb.1:
	pushq	%rax
	callq	*vm_fatal@GOTPCREL(%rip)
	ud2
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
