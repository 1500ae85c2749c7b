	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	movq	16(%r12,%rax,8), %rax
	testb	$1, %al
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	movabsq	$_JIT_OPERAND0_32, %rcx
	cmpl	%ecx, 16(%rax)
	jne	_JIT_JUMP_TARGET
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
