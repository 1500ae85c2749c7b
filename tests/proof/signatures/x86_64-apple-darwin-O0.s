	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	_in_place
	.p2align	4
_in_place:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	movq	%rsi, -8(%rbp)
	movl	%edx, -12(%rbp)
	movslq	-12(%rbp), %rcx
	movq	%rcx, 16(%rdi)
	movslq	-12(%rbp), %rcx
	movq	%rcx, 8(%rdi)
	movq	$7, 16(%rdi)
	movq	-8(%rbp), %rcx
	movq	(%rcx), %rcx
	movq	%rcx, (%rdi)
	popq	%rbp
	retq

	.globl	_copied
	.p2align	4
_copied:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -56(%rbp)
	movq	%rdi, -48(%rbp)
	movq	%rsi, -8(%rbp)
	movl	%edx, -12(%rbp)
	movq	-8(%rbp), %rax
	movq	%rax, -40(%rbp)
	movq	$1, -32(%rbp)
	movq	$2, -24(%rbp)
	cmpl	$0, -12(%rbp)
	je	LBB1_2
	movq	-8(%rbp), %rax
	addq	$5, %rax
	movq	%rax, -32(%rbp)
LBB1_2:
	jmp	LBB1_3
LBB1_3:
	movq	-56(%rbp), %rax
	movq	-40(%rbp), %rcx
	movq	%rcx, (%rax)
	movq	-32(%rbp), %rcx
	movq	%rcx, 8(%rax)
	movq	-24(%rbp), %rcx
	movq	%rcx, 16(%rax)
	movq	-48(%rbp), %rax
	popq	%rbp
	retq

	.globl	_padded
	.p2align	4
_padded:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -56(%rbp)
	movq	%rdi, -48(%rbp)
	movq	%rsi, -8(%rbp)
	movl	%edx, -12(%rbp)
	movb	$1, -40(%rbp)
	movq	-8(%rbp), %rax
	movq	%rax, -32(%rbp)
	movl	-12(%rbp), %eax
	movw	%ax, -24(%rbp)
	movl	$3, -20(%rbp)
	movq	-56(%rbp), %rax
	movq	-40(%rbp), %rcx
	movq	%rcx, (%rax)
	movq	-32(%rbp), %rcx
	movq	%rcx, 8(%rax)
	movq	-24(%rbp), %rcx
	movq	%rcx, 16(%rax)
	movq	-48(%rbp), %rax
	popq	%rbp
	retq

	.globl	_partly_set
	.p2align	4
_partly_set:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -48(%rbp)
	movq	%rdi, -40(%rbp)
	movq	%rsi, -8(%rbp)
	movq	-8(%rbp), %rax
	movq	%rax, -32(%rbp)
	movq	$9, -16(%rbp)
	movq	-48(%rbp), %rax
	movq	-32(%rbp), %rcx
	movq	%rcx, (%rax)
	movq	-24(%rbp), %rcx
	movq	%rcx, 8(%rax)
	movq	-16(%rbp), %rcx
	movq	%rcx, 16(%rax)
	movq	-40(%rbp), %rax
	popq	%rbp
	retq

	.globl	_large
	.p2align	4
_large:
	pushq	%rbp
	movq	%rsp, %rbp
	subq	$112, %rsp
	movq	%rdi, -104(%rbp)
	movq	%rdi, -96(%rbp)
	movq	%rsi, -8(%rbp)
	movq	%rdx, -16(%rbp)
	movq	-8(%rbp), %rax
	movq	%rax, -88(%rbp)
	movq	-16(%rbp), %rax
	movq	%rax, -80(%rbp)
	movq	-8(%rbp), %rax
	addq	-16(%rbp), %rax
	movq	%rax, -72(%rbp)
	movq	$3, -64(%rbp)
	movq	-8(%rbp), %rax
	movq	%rax, -56(%rbp)
	movq	-8(%rbp), %rax
	xorq	-16(%rbp), %rax
	movq	%rax, -48(%rbp)
	movq	$6, -40(%rbp)
	movq	-16(%rbp), %rax
	movq	%rax, -32(%rbp)
	movq	$8, -24(%rbp)
	movq	-104(%rbp), %rdi
	leaq	-88(%rbp), %rsi
	movl	$72, %edx
	callq	_memcpy
	movq	-96(%rbp), %rax
	addq	$112, %rsp
	popq	%rbp
	retq

	.globl	_pair
	.p2align	4
_pair:
	pushq	%rbp
	movq	%rsp, %rbp
	movl	%edi, -12(%rbp)
	movl	%esi, -16(%rbp)
	movl	-16(%rbp), %eax
	movl	%eax, -24(%rbp)
	movl	-12(%rbp), %eax
	addl	$1, %eax
	movl	%eax, -20(%rbp)
	movq	-24(%rbp), %rax
	movq	%rax, -8(%rbp)
	movq	-8(%rbp), %rax
	popq	%rbp
	retq

	.globl	_small
	.p2align	4
_small:
	pushq	%rbp
	movq	%rsp, %rbp
	movl	%edi, -8(%rbp)
	movb	$5, -12(%rbp)
	movl	-8(%rbp), %eax
	movw	%ax, -10(%rbp)
	movl	-12(%rbp), %eax
	movl	%eax, -4(%rbp)
	movl	-4(%rbp), %eax
	popq	%rbp
	retq

	.globl	_floats
	.p2align	4
_floats:
	pushq	%rbp
	movq	%rsp, %rbp
	movss	%xmm0, -16(%rbp)
	movl	%edi, -20(%rbp)
	movss	%xmm1, -24(%rbp)
	movss	-24(%rbp), %xmm0
	movss	%xmm0, -36(%rbp)
	movl	-20(%rbp), %eax
	addl	$2, %eax
	movl	%eax, -32(%rbp)
	movss	-16(%rbp), %xmm0
	movss	%xmm0, -28(%rbp)
	movq	-36(%rbp), %rax
	movq	%rax, -12(%rbp)
	movl	-28(%rbp), %eax
	movl	%eax, -4(%rbp)
	movl	-4(%rbp), %eax
	movl	%eax, -48(%rbp)
	movq	-12(%rbp), %rax
	movq	%rax, -56(%rbp)
	movq	-56(%rbp), %rax
	movss	-48(%rbp), %xmm0
	popq	%rbp
	retq

	.globl	_calls
	.p2align	4
_calls:
	pushq	%rbp
	movq	%rsp, %rbp
	subq	$48, %rsp
	movq	%rdi, -8(%rbp)
	movl	%esi, -12(%rbp)
	movq	-8(%rbp), %rdi
	addq	$1, %rdi
	movl	-12(%rbp), %esi
	addl	$2, %esi
	movq	-8(%rbp), %rcx
	movq	-8(%rbp), %r9
	movq	-8(%rbp), %r11
	movl	-12(%rbp), %r10d
	movq	-8(%rbp), %rax
	movl	$3, %edx
	movl	$5, %r8d
	movq	$7, (%rsp)
	movq	%r11, 8(%rsp)
	movl	%r10d, 16(%rsp)
	movq	%rax, 24(%rsp)
	callq	_many
	addq	-8(%rbp), %rax
	addq	$48, %rsp
	popq	%rbp
	retq

	.globl	_tail_calls
	.p2align	4
_tail_calls:
	pushq	%rbp
	movq	%rsp, %rbp
	movl	%edi, -4(%rbp)
	movl	%esi, -8(%rbp)
	movl	-8(%rbp), %edi
	incl	%edi
	movl	-4(%rbp), %esi
	popq	%rbp
	jmp	_twice

	.globl	_leaves
	.p2align	4
_leaves:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, -80(%rbp)
	movq	%rdi, -72(%rbp)
	movq	%rsi, -8(%rbp)
	movq	%rdx, -16(%rbp)
	movq	-8(%rbp), %rax
	cmpq	$0, (%rax)
	je	LBB10_2
	movq	-80(%rbp), %rdi
	movq	-8(%rbp), %rsi
	movq	-16(%rbp), %rdx
	incq	%rdx
	popq	%rbp
	jmp	__JIT_CONTINUE
LBB10_2:
	movq	-16(%rbp), %rax
	movq	%rax, -64(%rbp)
	movq	$0, -56(%rbp)
	movq	$1, -48(%rbp)
	movq	-80(%rbp), %rax
	movq	-64(%rbp), %rcx
	movq	%rcx, (%rax)
	movq	-56(%rbp), %rcx
	movq	%rcx, 8(%rax)
	movq	-48(%rbp), %rcx
	movq	%rcx, 16(%rax)
	movq	-72(%rbp), %rax
	popq	%rbp
	retq

	.private_extern	_helper
	.globl	_helper
	.p2align	4
_helper:
	pushq	%rbp
	movq	%rsp, %rbp
	movl	%edi, -12(%rbp)
	movl	$4, -20(%rbp)
	movl	-12(%rbp), %eax
	xorl	$6, %eax
	movl	%eax, -16(%rbp)
	movq	-20(%rbp), %rax
	movq	%rax, -8(%rbp)
	movq	-8(%rbp), %rax
	popq	%rbp
	retq

	.globl	_uses_helper
	.p2align	4
_uses_helper:
	pushq	%rbp
	movq	%rsp, %rbp
	subq	$16, %rsp
	movl	%edi, -4(%rbp)
	movl	-4(%rbp), %edi
	addl	$1, %edi
	callq	_helper
	movq	%rax, -12(%rbp)
	movl	-8(%rbp), %eax
	addl	-4(%rbp), %eax
	addq	$16, %rsp
	popq	%rbp
	retq

.subsections_via_symbols
