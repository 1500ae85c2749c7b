	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	_in_place
	.p2align	4
_in_place:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	movslq	%edx, %rcx
	movq	%rcx, 8(%rdi)
	movq	$7, 16(%rdi)
	movq	(%rsi), %rcx
	movq	%rcx, (%rdi)
	popq	%rbp
	retq

	.globl	_copied
	.p2align	4
_copied:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	leaq	5(%rsi), %rcx
	testl	%edx, %edx
	movl	$1, %edx
	cmovneq	%rcx, %rdx
	movq	%rsi, (%rdi)
	movq	%rdx, 8(%rdi)
	movq	$2, 16(%rdi)
	popq	%rbp
	retq

	.globl	_padded
	.p2align	4
_padded:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	movb	$1, (%rdi)
	movq	%rsi, 8(%rdi)
	movw	%dx, 16(%rdi)
	movl	$3, 20(%rdi)
	popq	%rbp
	retq

	.globl	_partly_set
	.p2align	4
_partly_set:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	movq	%rsi, (%rdi)
	movq	$9, 16(%rdi)
	popq	%rbp
	retq

	.globl	_large
	.p2align	4
_large:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rdi, %rax
	leaq	(%rdx,%rsi), %rcx
	movq	%rdx, %rdi
	xorq	%rsi, %rdi
	movq	%rsi, (%rax)
	movq	%rdx, 8(%rax)
	movq	%rcx, 16(%rax)
	movq	$3, 24(%rax)
	movq	%rsi, 32(%rax)
	movq	%rdi, 40(%rax)
	movq	$6, 48(%rax)
	movq	%rdx, 56(%rax)
	movq	$8, 64(%rax)
	popq	%rbp
	retq

	.globl	_pair
	.p2align	4
_pair:
	pushq	%rbp
	movq	%rsp, %rbp
	leal	1(%rdi), %ecx
	shlq	$32, %rcx
	movl	%esi, %eax
	orq	%rcx, %rax
	popq	%rbp
	retq

	.globl	_small
	.p2align	4
_small:
	pushq	%rbp
	movq	%rsp, %rbp
	shll	$16, %edi
	leal	5(%rdi), %eax
	popq	%rbp
	retq

	.globl	_floats
	.p2align	4
_floats:
	pushq	%rbp
	movq	%rsp, %rbp
	leal	2(%rdi), %ecx
	movd	%xmm1, %eax
	shlq	$32, %rcx
	orq	%rcx, %rax
	popq	%rbp
	retq

	.globl	_calls
	.p2align	4
_calls:
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%rbx
	pushq	%rax
	movl	%esi, %eax
	movq	%rdi, %rbx
	incq	%rdi
	leal	2(%rax), %esi
	movl	$3, %edx
	movl	$5, %r8d
	movq	%rbx, %rcx
	movq	%rbx, %r9
	pushq	%rbx
	pushq	%rax
	pushq	%rbx
	pushq	$7
	callq	_many
	addq	$32, %rsp
	addq	%rbx, %rax
	addq	$8, %rsp
	popq	%rbx
	popq	%rbp
	retq

	.globl	_tail_calls
	.p2align	4
_tail_calls:
	pushq	%rbp
	movq	%rsp, %rbp
	movl	%edi, %eax
	leal	1(%rsi), %edi
	movl	%eax, %esi
	popq	%rbp
	jmp	_twice

	.globl	_leaves
	.p2align	4
_leaves:
	pushq	%rbp
	movq	%rsp, %rbp
	cmpq	$0, (%rsi)
	je	LBB10_1
	incq	%rdx
	popq	%rbp
	jmp	__JIT_CONTINUE
LBB10_1:
	movq	%rdx, (%rdi)
	movq	$0, 8(%rdi)
	movq	$1, 16(%rdi)
	movq	%rdi, %rax
	popq	%rbp
	retq

	.private_extern	_helper
	.globl	_helper
	.p2align	4
_helper:
	pushq	%rbp
	movq	%rsp, %rbp
	xorl	$6, %edi
	shlq	$32, %rdi
	leaq	4(%rdi), %rax
	popq	%rbp
	retq

	.globl	_uses_helper
	.p2align	4
_uses_helper:
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%rbx
	pushq	%rax
	movl	%edi, %ebx
	leal	1(%rbx), %edi
	callq	_helper
	shrq	$32, %rax
	addl	%ebx, %eax
	addq	$8, %rsp
	popq	%rbx
	popq	%rbp
	retq

.subsections_via_symbols
