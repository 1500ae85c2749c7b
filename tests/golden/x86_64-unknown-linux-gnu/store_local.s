	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	movq	16(%r12,%rax,8), %rdi
	movq	-8(%r13), %rcx
	addq	$-8, %r13
	movq	%rcx, 16(%r12,%rax,8)
	testb	$1, %dil
	jne	.L_JIT_CONTINUE
# %bb.1:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.L_JIT_CONTINUE
# %bb.2:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.L_JIT_CONTINUE
# %bb.3:
	pushq	%rax
	callq	*vm_free@GOTPCREL(%rip)
	addq	$8, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
