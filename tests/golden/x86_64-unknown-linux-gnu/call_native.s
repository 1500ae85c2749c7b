	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movq	-16(%r13), %rax
	testb	$1, %al
	jne	.LBB0_13
# %bb.1:
	cmpq	$5, 8(%rax)
	jne	.LBB0_13
# %bb.2:
	movq	16(%r14), %rax
	cmpq	$3, %rax
	jae	.LBB0_15
# %bb.3:
	incq	%rax
	movq	%rax, 16(%r14)
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %edi
	movq	-16(%r13), %rsi
	movq	-8(%r13), %rdx
	callq	*32(%rsi)
	decq	16(%r14)
	testq	%rax, %rax
	je	.LBB0_14
# %bb.4:
	movq	-16(%r13), %rdi
	movq	-8(%r13), %rbx
	movq	%rax, -16(%r13)
	testb	$1, %dil
	jne	.LBB0_8
# %bb.5:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_8
# %bb.6:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_8
# %bb.7:
	callq	*vm_free@GOTPCREL(%rip)
	jmp	.LBB0_8
# JIT: COLD ####################################################################
.LBB0_13:
	popq	%rax
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.LBB0_14:
	movq	$1, 8(%r14)
.LBB0_16:
	popq	%rax
	jmp	_JIT_ERROR_TARGET               # TAILCALL
.LBB0_15:
	movq	$7, 8(%r14)
	jmp	.LBB0_16
# JIT: HOT #####################################################################
.LBB0_8:
	addq	$-8, %r13
	testb	$1, %bl
	jne	.LBB0_12
# %bb.9:
	movq	(%rbx), %rax
	testq	%rax, %rax
	js	.LBB0_12
# %bb.10:
	decq	%rax
	movq	%rax, (%rbx)
	jne	.LBB0_12
# %bb.11:
	movq	%rbx, %rdi
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_12:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
