	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movq	%r13, (%r12)
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %edi
	movq	-16(%r13), %rsi
	movq	-8(%r13), %rdx
	callq	*vm_binary@GOTPCREL(%rip)
	testq	%rax, %rax
	je	.LBB0_10
# %bb.1:
	movq	-16(%r13), %rdi
	movq	-8(%r13), %rbx
	movq	%rax, -16(%r13)
	testb	$1, %dil
	jne	.LBB0_5
# %bb.2:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_5
# %bb.3:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_5
# %bb.4:
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_5:
	addq	$-8, %r13
	testb	$1, %bl
	jne	.LBB0_9
# %bb.6:
	movq	(%rbx), %rax
	testq	%rax, %rax
	js	.LBB0_9
# %bb.7:
	decq	%rax
	movq	%rax, (%rbx)
	jne	.LBB0_9
# %bb.8:
	movq	%rbx, %rdi
	callq	*vm_free@GOTPCREL(%rip)
	jmp	.LBB0_9
# JIT: COLD ####################################################################
.LBB0_10:
	movq	$1, 8(%r14)
	popq	%rax
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.LBB0_9:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
