	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rdi
	testb	$1, %dil
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$1, 8(%rdi)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movq	-8(%r13), %rbx
	testb	$1, %bl
	je	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	movq	%rbx, %rcx
	sarq	%rcx
	movq	24(%rdi), %rdx
	movq	%rbx, %rax
	sarq	$63, %rax
	andq	%rdx, %rax
	addq	%rcx, %rax
	cmpq	%rdx, %rax
	jae	.LBB0_16
# %bb.4:
	movq	32(%rdi,%rax,8), %rax
	testb	$1, %al
	jne	.LBB0_7
# %bb.5:
	movq	(%rax), %rcx
	testq	%rcx, %rcx
	js	.LBB0_7
# %bb.6:
	incq	%rcx
	movq	%rcx, (%rax)
	movq	-16(%r13), %rdi
	movq	-8(%r13), %rbx
.LBB0_7:
	pushq	%rax
	movq	%rax, -16(%r13)
	testb	$1, %dil
	jne	.LBB0_11
# %bb.8:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_11
# %bb.9:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_11
# %bb.10:
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_11:
	addq	$-8, %r13
	testb	$1, %bl
	jne	.LBB0_15
# %bb.12:
	movq	(%rbx), %rax
	testq	%rax, %rax
	js	.LBB0_15
# %bb.13:
	decq	%rax
	movq	%rax, (%rbx)
	jne	.LBB0_15
# %bb.14:
	movq	%rbx, %rdi
	callq	*vm_free@GOTPCREL(%rip)
	jmp	.LBB0_15
# JIT: COLD ####################################################################
.LBB0_16:
	movq	$2, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.LBB0_15:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
