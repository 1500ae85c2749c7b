	.def	@feat.00;
	.scl	3;
	.type	0;
	.endef
	.globl	@feat.00
@feat.00 = 1
	.file	"structs.c"
	.def	_in_place;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	_in_place
	.p2align	4
_in_place:
	movl	4(%esp), %eax
	movl	8(%esp), %ecx
	movl	12(%esp), %edx
	movl	%edx, 4(%eax)
	movl	$7, 8(%eax)
	movl	(%ecx), %ecx
	movl	%ecx, (%eax)
	retl

	.def	_copied;
	.scl	2;
	.type	32;
	.endef
	.globl	_copied
	.p2align	4
_copied:
	pushl	%esi
	movl	8(%esp), %eax
	movl	12(%esp), %ecx
	cmpl	$0, 16(%esp)
	leal	5(%ecx), %edx
	movl	$1, %esi
	cmovnel	%edx, %esi
	movl	%ecx, (%eax)
	movl	%esi, 4(%eax)
	movl	$2, 8(%eax)
	popl	%esi
	retl

	.def	_padded;
	.scl	2;
	.type	32;
	.endef
	.globl	_padded
	.p2align	4
_padded:
	movl	4(%esp), %eax
	movzwl	12(%esp), %ecx
	movl	8(%esp), %edx
	movb	$1, (%eax)
	movl	%edx, 4(%eax)
	movw	%cx, 8(%eax)
	movl	$3, 12(%eax)
	retl

	.def	_partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	_partly_set
	.p2align	4
_partly_set:
	movl	4(%esp), %eax
	movl	8(%esp), %ecx
	movl	%ecx, (%eax)
	movl	$9, 8(%eax)
	retl

	.def	_large;
	.scl	2;
	.type	32;
	.endef
	.globl	_large
	.p2align	4
_large:
	pushl	%edi
	pushl	%esi
	movl	12(%esp), %eax
	movl	16(%esp), %ecx
	movl	20(%esp), %edx
	leal	(%edx,%ecx), %esi
	movl	%edx, %edi
	xorl	%ecx, %edi
	movl	%ecx, (%eax)
	movl	%edx, 4(%eax)
	movl	%esi, 8(%eax)
	movl	$3, 12(%eax)
	movl	%ecx, 16(%eax)
	movl	%edi, 20(%eax)
	movl	$6, 24(%eax)
	movl	%edx, 28(%eax)
	movl	$8, 32(%eax)
	popl	%esi
	popl	%edi
	retl

	.def	_pair;
	.scl	2;
	.type	32;
	.endef
	.globl	_pair
	.p2align	4
_pair:
	movl	8(%esp), %eax
	movl	4(%esp), %edx
	incl	%edx
	retl

	.def	_small;
	.scl	2;
	.type	32;
	.endef
	.globl	_small
	.p2align	4
_small:
	movl	4(%esp), %eax
	shll	$16, %eax
	orl	$5, %eax
	retl

	.def	_floats;
	.scl	2;
	.type	32;
	.endef
	.globl	_floats
	.p2align	4
_floats:
	movl	4(%esp), %eax
	movss	8(%esp), %xmm0
	movss	16(%esp), %xmm1
	movl	12(%esp), %ecx
	addl	$2, %ecx
	movss	%xmm1, (%eax)
	movl	%ecx, 4(%eax)
	movss	%xmm0, 8(%eax)
	retl

	.def	_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	_calls
	.p2align	4
_calls:
	pushl	%esi
	movl	8(%esp), %esi
	movl	12(%esp), %ecx
	leal	1(%esi), %eax
	pushl	%esi
	pushl	%ecx
	addl	$2, %ecx
	pushl	%esi
	pushl	$7
	pushl	%esi
	pushl	$5
	pushl	%esi
	pushl	$3
	pushl	%ecx
	pushl	%eax
	calll	_many
	addl	$40, %esp
	addl	%esi, %eax
	popl	%esi
	retl

	.def	_tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	_tail_calls
	.p2align	4
_tail_calls:
	movl	4(%esp), %eax
	movl	8(%esp), %ecx
	incl	%ecx
	movl	%eax, 8(%esp)
	movl	%ecx, 4(%esp)
	jmp	_twice

	.def	_leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	_leaves
	.p2align	4
_leaves:
	movl	4(%esp), %eax
	movl	12(%esp), %ecx
	movl	8(%esp), %edx
	cmpl	$0, (%edx)
	je	LBB10_1
	incl	%ecx
	movl	%edx, 8(%esp)
	movl	%eax, 4(%esp)
	movl	%ecx, 12(%esp)
	jmp	__JIT_CONTINUE
LBB10_1:
	movl	%ecx, (%eax)
	movl	$0, 4(%eax)
	movl	$1, 8(%eax)
	retl

	.def	_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	_helper
	.p2align	4
_helper:
	movl	4(%esp), %edx
	xorl	$6, %edx
	movl	$4, %eax
	retl

	.def	_uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	_uses_helper
	.p2align	4
_uses_helper:
	pushl	%esi
	movl	8(%esp), %esi
	leal	1(%esi), %eax
	pushl	%eax
	calll	_helper
	addl	$4, %esp
	addl	%edx, %esi
	movl	%esi, %eax
	popl	%esi
	retl

	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.long	4
	.long	241
	.long	Ltmp1-Ltmp0
Ltmp0:
	.short	Ltmp3-Ltmp2
Ltmp2:
	.short	4353
	.long	0
	.byte	0
	.p2align	2, 0x0
Ltmp3:
	.short	Ltmp5-Ltmp4
Ltmp4:
	.short	4412
	.long	0
	.short	7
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
Ltmp5:
Ltmp1:
	.p2align	2, 0x0
	.globl	__fltused
