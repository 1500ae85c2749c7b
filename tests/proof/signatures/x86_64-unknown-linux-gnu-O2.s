	.file	"structs.c"
	.text
	.globl	in_place
	.p2align	4
	.type	in_place,@function
in_place:
	movq	%rdi, %rax
	movslq	%edx, %rcx
	movq	%rcx, 8(%rdi)
	movq	$7, 16(%rdi)
	movq	(%rsi), %rcx
	movq	%rcx, (%rdi)
	retq
.Lfunc_end0:
	.size	in_place, .Lfunc_end0-in_place

	.globl	copied
	.p2align	4
	.type	copied,@function
copied:
	movq	%rdi, %rax
	leaq	5(%rsi), %rcx
	testl	%edx, %edx
	movl	$1, %edx
	cmovneq	%rcx, %rdx
	movq	%rsi, (%rdi)
	movq	%rdx, 8(%rdi)
	movq	$2, 16(%rdi)
	retq
.Lfunc_end1:
	.size	copied, .Lfunc_end1-copied

	.globl	padded
	.p2align	4
	.type	padded,@function
padded:
	movq	%rdi, %rax
	movb	$1, (%rdi)
	movq	%rsi, 8(%rdi)
	movw	%dx, 16(%rdi)
	movl	$3, 20(%rdi)
	retq
.Lfunc_end2:
	.size	padded, .Lfunc_end2-padded

	.globl	partly_set
	.p2align	4
	.type	partly_set,@function
partly_set:
	movq	%rdi, %rax
	movq	%rsi, (%rdi)
	movq	$9, 16(%rdi)
	retq
.Lfunc_end3:
	.size	partly_set, .Lfunc_end3-partly_set

	.globl	large
	.p2align	4
	.type	large,@function
large:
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
	retq
.Lfunc_end4:
	.size	large, .Lfunc_end4-large

	.globl	pair
	.p2align	4
	.type	pair,@function
pair:
	leal	1(%rdi), %ecx
	shlq	$32, %rcx
	movl	%esi, %eax
	orq	%rcx, %rax
	retq
.Lfunc_end5:
	.size	pair, .Lfunc_end5-pair

	.globl	small
	.p2align	4
	.type	small,@function
small:
	shll	$16, %edi
	leal	5(%rdi), %eax
	retq
.Lfunc_end6:
	.size	small, .Lfunc_end6-small

	.globl	floats
	.p2align	4
	.type	floats,@function
floats:
	leal	2(%rdi), %ecx
	movd	%xmm1, %eax
	shlq	$32, %rcx
	orq	%rcx, %rax
	retq
.Lfunc_end7:
	.size	floats, .Lfunc_end7-floats

	.globl	calls
	.p2align	4
	.type	calls,@function
calls:
	pushq	%rbx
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
	callq	many@PLT
	addq	$32, %rsp
	addq	%rbx, %rax
	popq	%rbx
	retq
.Lfunc_end8:
	.size	calls, .Lfunc_end8-calls

	.globl	tail_calls
	.p2align	4
	.type	tail_calls,@function
tail_calls:
	movl	%edi, %eax
	leal	1(%rsi), %edi
	movl	%eax, %esi
	jmp	twice@PLT
.Lfunc_end9:
	.size	tail_calls, .Lfunc_end9-tail_calls

	.globl	leaves
	.p2align	4
	.type	leaves,@function
leaves:
	cmpq	$0, (%rsi)
	je	.LBB10_1
	incq	%rdx
	jmp	_JIT_CONTINUE@PLT
.LBB10_1:
	movq	%rdx, (%rdi)
	movq	$0, 8(%rdi)
	movq	$1, 16(%rdi)
	movq	%rdi, %rax
	retq
.Lfunc_end10:
	.size	leaves, .Lfunc_end10-leaves

	.hidden	helper
	.globl	helper
	.p2align	4
	.type	helper,@function
helper:
	xorl	$6, %edi
	shlq	$32, %rdi
	leaq	4(%rdi), %rax
	retq
.Lfunc_end11:
	.size	helper, .Lfunc_end11-helper

	.globl	uses_helper
	.p2align	4
	.type	uses_helper,@function
uses_helper:
	pushq	%rbx
	movl	%edi, %ebx
	leal	1(%rbx), %edi
	callq	helper
	shrq	$32, %rax
	addl	%ebx, %eax
	popq	%rbx
	retq
.Lfunc_end12:
	.size	uses_helper, .Lfunc_end12-uses_helper

	.section	".note.GNU-stack","",@progbits
