	.def	@feat.00;
	.scl	3;
	.type	0;
	.endef
	.globl	@feat.00
@feat.00 = 0
	.file	"structs.c"
	.def	in_place;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	in_place
	.p2align	4
in_place:
	movq	%rcx, %rax
	movslq	%r8d, %rcx
	movq	%rcx, 8(%rax)
	movq	$7, 16(%rax)
	movq	(%rdx), %rcx
	movq	%rcx, (%rax)
	retq

	.def	copied;
	.scl	2;
	.type	32;
	.endef
	.globl	copied
	.p2align	4
copied:
	movq	%rcx, %rax
	leaq	5(%rdx), %rcx
	testl	%r8d, %r8d
	movl	$1, %r8d
	cmovneq	%rcx, %r8
	movq	%rdx, (%rax)
	movq	%r8, 8(%rax)
	movq	$2, 16(%rax)
	retq

	.def	padded;
	.scl	2;
	.type	32;
	.endef
	.globl	padded
	.p2align	4
padded:
	movq	%rcx, %rax
	movb	$1, (%rcx)
	movq	%rdx, 8(%rcx)
	movw	%r8w, 16(%rcx)
	movl	$3, 20(%rcx)
	retq

	.def	partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	partly_set
	.p2align	4
partly_set:
	movq	%rcx, %rax
	movq	%rdx, (%rcx)
	movq	$9, 16(%rcx)
	retq

	.def	large;
	.scl	2;
	.type	32;
	.endef
	.globl	large
	.p2align	4
large:
	movq	%rcx, %rax
	leaq	(%r8,%rdx), %rcx
	movq	%r8, %r9
	xorq	%rdx, %r9
	movq	%rdx, (%rax)
	movq	%r8, 8(%rax)
	movq	%rcx, 16(%rax)
	movq	$3, 24(%rax)
	movq	%rdx, 32(%rax)
	movq	%r9, 40(%rax)
	movq	$6, 48(%rax)
	movq	%r8, 56(%rax)
	movq	$8, 64(%rax)
	retq

	.def	pair;
	.scl	2;
	.type	32;
	.endef
	.globl	pair
	.p2align	4
pair:
	incl	%ecx
	shlq	$32, %rcx
	movl	%edx, %eax
	orq	%rcx, %rax
	retq

	.def	small;
	.scl	2;
	.type	32;
	.endef
	.globl	small
	.p2align	4
small:
	shll	$16, %ecx
	leal	5(%rcx), %eax
	retq

	.def	floats;
	.scl	2;
	.type	32;
	.endef
	.globl	floats
	.p2align	4
floats:
	movq	%rcx, %rax
	addl	$2, %r8d
	movss	%xmm3, (%rcx)
	movl	%r8d, 4(%rcx)
	movss	%xmm1, 8(%rcx)
	retq

	.def	calls;
	.scl	2;
	.type	32;
	.endef
	.globl	calls
	.p2align	4
calls:
	pushq	%rsi
	subq	$80, %rsp
	movq	%rcx, %rsi
	incq	%rcx
	movq	%rsi, 72(%rsp)
	movl	%edx, 64(%rsp)
	addl	$2, %edx
	movq	%rsi, 56(%rsp)
	movq	%rsi, 40(%rsp)
	movq	$7, 48(%rsp)
	movq	$5, 32(%rsp)
	movl	$3, %r8d
	movq	%rsi, %r9
	callq	many
	addq	%rsi, %rax
	addq	$80, %rsp
	popq	%rsi
	retq

	.def	tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	tail_calls
	.p2align	4
tail_calls:
	movl	%ecx, %eax
	leal	1(%rdx), %ecx
	movl	%eax, %edx
	jmp	twice

	.def	leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	leaves
	.p2align	4
leaves:
	cmpq	$0, (%rdx)
	je	.LBB10_1
	incq	%r8
	jmp	_JIT_CONTINUE
.LBB10_1:
	movq	%r8, (%rcx)
	movq	$0, 8(%rcx)
	movq	$1, 16(%rcx)
	movq	%rcx, %rax
	retq

	.def	helper;
	.scl	2;
	.type	32;
	.endef
	.globl	helper
	.p2align	4
helper:
	xorl	$6, %ecx
	shlq	$32, %rcx
	leaq	4(%rcx), %rax
	retq

	.def	uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	uses_helper
	.p2align	4
uses_helper:
	pushq	%rsi
	subq	$32, %rsp
	movl	%ecx, %esi
	leal	1(%rsi), %ecx
	callq	helper
	shrq	$32, %rax
	addl	%esi, %eax
	addq	$32, %rsp
	popq	%rsi
	retq

	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.long	4
	.long	241
	.long	.Ltmp1-.Ltmp0
.Ltmp0:
	.short	.Ltmp3-.Ltmp2
.Ltmp2:
	.short	4353
	.long	0
	.byte	0
	.p2align	2, 0x0
.Ltmp3:
	.short	.Ltmp5-.Ltmp4
.Ltmp4:
	.short	4412
	.long	0
	.short	208
	.short	0
	.short	0
	.short	0
	.short	0
	.short	22018
	.short	0
	.short	0
	.short	0
	.byte	0
	.p2align	2, 0x0
.Ltmp5:
.Ltmp1:
	.p2align	2, 0x0
	.globl	_fltused
