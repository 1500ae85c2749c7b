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
	subq	$24, %rsp
	movq	%rcx, %rax
	movq	%rcx, 16(%rsp)
	movl	%r8d, 12(%rsp)
	movq	%rdx, (%rsp)
	movslq	12(%rsp), %rdx
	movq	%rdx, 16(%rcx)
	movslq	12(%rsp), %rdx
	movq	%rdx, 8(%rcx)
	movq	$7, 16(%rcx)
	movq	(%rsp), %rdx
	movq	(%rdx), %rdx
	movq	%rdx, (%rcx)
	addq	$24, %rsp
	retq

	.def	copied;
	.scl	2;
	.type	32;
	.endef
	.globl	copied
	.p2align	4
copied:
	subq	$64, %rsp
	movq	%rcx, (%rsp)
	movq	%rcx, %rax
	movq	%rax, 8(%rsp)
	movq	%rcx, 56(%rsp)
	movl	%r8d, 52(%rsp)
	movq	%rdx, 40(%rsp)
	movq	40(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	$1, 24(%rsp)
	movq	$2, 32(%rsp)
	cmpl	$0, 52(%rsp)
	je	.LBB1_2
	movq	40(%rsp), %rax
	addq	$5, %rax
	movq	%rax, 24(%rsp)
.LBB1_2:
	jmp	.LBB1_3
.LBB1_3:
	movq	(%rsp), %rax
	movq	16(%rsp), %rcx
	movq	%rcx, (%rax)
	movq	24(%rsp), %rcx
	movq	%rcx, 8(%rax)
	movq	32(%rsp), %rcx
	movq	%rcx, 16(%rax)
	movq	8(%rsp), %rax
	addq	$64, %rsp
	retq

	.def	padded;
	.scl	2;
	.type	32;
	.endef
	.globl	padded
	.p2align	4
padded:
	subq	$64, %rsp
	movq	%rcx, (%rsp)
	movq	%rcx, %rax
	movq	%rax, 8(%rsp)
	movq	%rcx, 56(%rsp)
	movl	%r8d, 52(%rsp)
	movq	%rdx, 40(%rsp)
	movb	$1, 16(%rsp)
	movq	40(%rsp), %rax
	movq	%rax, 24(%rsp)
	movl	52(%rsp), %eax
	movw	%ax, 32(%rsp)
	movl	$3, 36(%rsp)
	movq	(%rsp), %rax
	movq	16(%rsp), %rcx
	movq	%rcx, (%rax)
	movq	24(%rsp), %rcx
	movq	%rcx, 8(%rax)
	movq	32(%rsp), %rcx
	movq	%rcx, 16(%rax)
	movq	8(%rsp), %rax
	addq	$64, %rsp
	retq

	.def	partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	partly_set
	.p2align	4
partly_set:
	subq	$56, %rsp
	movq	%rcx, (%rsp)
	movq	%rcx, %rax
	movq	%rax, 8(%rsp)
	movq	%rcx, 48(%rsp)
	movq	%rdx, 40(%rsp)
	movq	40(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	$9, 32(%rsp)
	movq	(%rsp), %rax
	movq	16(%rsp), %rcx
	movq	%rcx, (%rax)
	movq	24(%rsp), %rcx
	movq	%rcx, 8(%rax)
	movq	32(%rsp), %rcx
	movq	%rcx, 16(%rax)
	movq	8(%rsp), %rax
	addq	$56, %rsp
	retq

	.def	large;
	.scl	2;
	.type	32;
	.endef
	.globl	large
	.p2align	4
large:
	subq	$152, %rsp
	movq	%rcx, 40(%rsp)
	movq	%rcx, %rax
	movq	%rax, 48(%rsp)
	movq	%rcx, 144(%rsp)
	movq	%r8, 136(%rsp)
	movq	%rdx, 128(%rsp)
	movq	128(%rsp), %rax
	movq	%rax, 56(%rsp)
	movq	136(%rsp), %rax
	movq	%rax, 64(%rsp)
	movq	128(%rsp), %rax
	addq	136(%rsp), %rax
	movq	%rax, 72(%rsp)
	movq	$3, 80(%rsp)
	movq	128(%rsp), %rax
	movq	%rax, 88(%rsp)
	movq	128(%rsp), %rax
	xorq	136(%rsp), %rax
	movq	%rax, 96(%rsp)
	movq	$6, 104(%rsp)
	movq	136(%rsp), %rax
	movq	%rax, 112(%rsp)
	movq	$8, 120(%rsp)
	movq	40(%rsp), %rcx
	leaq	56(%rsp), %rdx
	movl	$72, %r8d
	callq	memcpy
	movq	48(%rsp), %rax
	addq	$152, %rsp
	retq

	.def	pair;
	.scl	2;
	.type	32;
	.endef
	.globl	pair
	.p2align	4
pair:
	subq	$24, %rsp
	movl	%edx, 12(%rsp)
	movl	%ecx, 8(%rsp)
	movl	12(%rsp), %eax
	movl	%eax, (%rsp)
	movl	8(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 4(%rsp)
	movq	(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	16(%rsp), %rax
	addq	$24, %rsp
	retq

	.def	small;
	.scl	2;
	.type	32;
	.endef
	.globl	small
	.p2align	4
small:
	subq	$16, %rsp
	movl	%ecx, 8(%rsp)
	movb	$5, 4(%rsp)
	movl	8(%rsp), %eax
	movw	%ax, 6(%rsp)
	movl	4(%rsp), %eax
	movl	%eax, 12(%rsp)
	movl	12(%rsp), %eax
	addq	$16, %rsp
	retq

	.def	floats;
	.scl	2;
	.type	32;
	.endef
	.globl	floats
	.p2align	4
floats:
	subq	$48, %rsp
	movq	%rcx, (%rsp)
	movq	%rcx, %rax
	movq	%rax, 8(%rsp)
	movq	%rcx, 40(%rsp)
	movss	%xmm3, 36(%rsp)
	movl	%r8d, 32(%rsp)
	movss	%xmm1, 28(%rsp)
	movss	36(%rsp), %xmm0
	movss	%xmm0, 16(%rsp)
	movl	32(%rsp), %eax
	addl	$2, %eax
	movl	%eax, 20(%rsp)
	movss	28(%rsp), %xmm0
	movss	%xmm0, 24(%rsp)
	movq	(%rsp), %rax
	movq	16(%rsp), %rcx
	movq	%rcx, (%rax)
	movl	24(%rsp), %ecx
	movl	%ecx, 8(%rax)
	movq	8(%rsp), %rax
	addq	$48, %rsp
	retq

	.def	calls;
	.scl	2;
	.type	32;
	.endef
	.globl	calls
	.p2align	4
calls:
	pushq	%rsi
	subq	$96, %rsp
	movl	%edx, 92(%rsp)
	movq	%rcx, 80(%rsp)
	movq	80(%rsp), %rax
	movl	92(%rsp), %r10d
	movq	80(%rsp), %r11
	movq	80(%rsp), %rsi
	movq	80(%rsp), %r9
	movl	92(%rsp), %edx
	addl	$2, %edx
	movq	80(%rsp), %rcx
	addq	$1, %rcx
	movl	$3, %r8d
	movq	$5, 32(%rsp)
	movq	%rsi, 40(%rsp)
	movq	$7, 48(%rsp)
	movq	%r11, 56(%rsp)
	movl	%r10d, 64(%rsp)
	movq	%rax, 72(%rsp)
	callq	many
	addq	80(%rsp), %rax
	addq	$96, %rsp
	popq	%rsi
	retq

	.def	tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	tail_calls
	.p2align	4
tail_calls:
	pushq	%rax
	movl	%edx, 4(%rsp)
	movl	%ecx, (%rsp)
	movl	(%rsp), %edx
	movl	4(%rsp), %ecx
	incl	%ecx
	popq	%rax
	jmp	twice

	.def	leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	leaves
	.p2align	4
leaves:
	subq	$88, %rsp
	movq	%rcx, (%rsp)
	movq	%rcx, %rax
	movq	%rax, 8(%rsp)
	movq	%rcx, 80(%rsp)
	movq	%r8, 72(%rsp)
	movq	%rdx, 64(%rsp)
	movq	64(%rsp), %rax
	cmpq	$0, (%rax)
	je	.LBB10_2
	movq	(%rsp), %rcx
	movq	72(%rsp), %r8
	incq	%r8
	movq	64(%rsp), %rdx
	addq	$88, %rsp
	jmp	_JIT_CONTINUE
.LBB10_2:
	movq	72(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	$1, 32(%rsp)
	movq	(%rsp), %rax
	movq	16(%rsp), %rcx
	movq	%rcx, (%rax)
	movq	24(%rsp), %rcx
	movq	%rcx, 8(%rax)
	movq	32(%rsp), %rcx
	movq	%rcx, 16(%rax)
	movq	8(%rsp), %rax
	addq	$88, %rsp
	retq

	.def	helper;
	.scl	2;
	.type	32;
	.endef
	.globl	helper
	.p2align	4
helper:
	subq	$24, %rsp
	movl	%ecx, 12(%rsp)
	movl	$4, 4(%rsp)
	movl	12(%rsp), %eax
	xorl	$6, %eax
	movl	%eax, 8(%rsp)
	movq	4(%rsp), %rax
	movq	%rax, 16(%rsp)
	movq	16(%rsp), %rax
	addq	$24, %rsp
	retq

	.def	uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	uses_helper
	.p2align	4
uses_helper:
	subq	$56, %rsp
	movl	%ecx, 52(%rsp)
	movl	52(%rsp), %ecx
	addl	$1, %ecx
	callq	helper
	movq	%rax, 44(%rsp)
	movl	48(%rsp), %eax
	addl	52(%rsp), %eax
	addq	$56, %rsp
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
