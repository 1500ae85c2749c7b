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
	pushl	%ebp
	movl	%esp, %ebp
	movl	8(%ebp), %ecx
	movl	%ecx, %eax
	movl	16(%ebp), %edx
	movl	12(%ebp), %edx
	movl	16(%ebp), %edx
	movl	%edx, 8(%ecx)
	movl	16(%ebp), %edx
	movl	%edx, 4(%ecx)
	movl	$7, 8(%ecx)
	movl	12(%ebp), %edx
	movl	(%edx), %edx
	movl	%edx, (%ecx)
	popl	%ebp
	retl

	.def	_copied;
	.scl	2;
	.type	32;
	.endef
	.globl	_copied
	.p2align	4
_copied:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$20, %esp
	movl	8(%ebp), %eax
	movl	%eax, -20(%ebp)
	movl	%eax, -16(%ebp)
	movl	16(%ebp), %eax
	movl	12(%ebp), %eax
	movl	12(%ebp), %eax
	movl	%eax, -12(%ebp)
	movl	$1, -8(%ebp)
	movl	$2, -4(%ebp)
	cmpl	$0, 16(%ebp)
	je	LBB1_2
	movl	12(%ebp), %eax
	addl	$5, %eax
	movl	%eax, -8(%ebp)
LBB1_2:
	jmp	LBB1_3
LBB1_3:
	movl	-20(%ebp), %eax
	movl	-12(%ebp), %ecx
	movl	%ecx, (%eax)
	movl	-8(%ebp), %ecx
	movl	%ecx, 4(%eax)
	movl	-4(%ebp), %ecx
	movl	%ecx, 8(%eax)
	movl	-16(%ebp), %eax
	addl	$20, %esp
	popl	%ebp
	retl

	.def	_padded;
	.scl	2;
	.type	32;
	.endef
	.globl	_padded
	.p2align	4
_padded:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$24, %esp
	movl	8(%ebp), %eax
	movl	%eax, -24(%ebp)
	movl	%eax, -20(%ebp)
	movl	16(%ebp), %eax
	movl	12(%ebp), %eax
	movb	$1, -16(%ebp)
	movl	12(%ebp), %eax
	movl	%eax, -12(%ebp)
	movl	16(%ebp), %eax
	movw	%ax, -8(%ebp)
	movl	$3, -4(%ebp)
	movl	-24(%ebp), %eax
	movl	-16(%ebp), %ecx
	movl	%ecx, (%eax)
	movl	-12(%ebp), %ecx
	movl	%ecx, 4(%eax)
	movl	-8(%ebp), %ecx
	movl	%ecx, 8(%eax)
	movl	-4(%ebp), %ecx
	movl	%ecx, 12(%eax)
	movl	-20(%ebp), %eax
	addl	$24, %esp
	popl	%ebp
	retl

	.def	_partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	_partly_set
	.p2align	4
_partly_set:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$20, %esp
	movl	8(%ebp), %eax
	movl	%eax, -20(%ebp)
	movl	%eax, -16(%ebp)
	movl	12(%ebp), %eax
	movl	12(%ebp), %eax
	movl	%eax, -12(%ebp)
	movl	$9, -4(%ebp)
	movl	-20(%ebp), %eax
	movl	-12(%ebp), %ecx
	movl	%ecx, (%eax)
	movl	-8(%ebp), %ecx
	movl	%ecx, 4(%eax)
	movl	-4(%ebp), %ecx
	movl	%ecx, 8(%eax)
	movl	-16(%ebp), %eax
	addl	$20, %esp
	popl	%ebp
	retl

	.def	_large;
	.scl	2;
	.type	32;
	.endef
	.globl	_large
	.p2align	4
_large:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$56, %esp
	movl	8(%ebp), %eax
	movl	%eax, -44(%ebp)
	movl	%eax, -40(%ebp)
	movl	16(%ebp), %eax
	movl	12(%ebp), %eax
	movl	12(%ebp), %eax
	movl	%eax, -36(%ebp)
	movl	16(%ebp), %eax
	movl	%eax, -32(%ebp)
	movl	12(%ebp), %eax
	addl	16(%ebp), %eax
	movl	%eax, -28(%ebp)
	movl	$3, -24(%ebp)
	movl	12(%ebp), %eax
	movl	%eax, -20(%ebp)
	movl	12(%ebp), %eax
	xorl	16(%ebp), %eax
	movl	%eax, -16(%ebp)
	movl	$6, -12(%ebp)
	movl	16(%ebp), %eax
	movl	%eax, -8(%ebp)
	movl	$8, -4(%ebp)
	movl	-44(%ebp), %ecx
	leal	-36(%ebp), %eax
	movl	%ecx, (%esp)
	movl	%eax, 4(%esp)
	movl	$36, 8(%esp)
	calll	_memcpy
	movl	-40(%ebp), %eax
	addl	$56, %esp
	popl	%ebp
	retl

	.def	_pair;
	.scl	2;
	.type	32;
	.endef
	.globl	_pair
	.p2align	4
_pair:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$16, %esp
	movl	12(%ebp), %eax
	movl	8(%ebp), %eax
	movl	12(%ebp), %eax
	movl	%eax, -16(%ebp)
	movl	8(%ebp), %eax
	addl	$1, %eax
	movl	%eax, -12(%ebp)
	movl	-16(%ebp), %eax
	movl	%eax, -8(%ebp)
	movl	-12(%ebp), %eax
	movl	%eax, -4(%ebp)
	movl	-8(%ebp), %eax
	movl	-4(%ebp), %edx
	addl	$16, %esp
	popl	%ebp
	retl

	.def	_small;
	.scl	2;
	.type	32;
	.endef
	.globl	_small
	.p2align	4
_small:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$8, %esp
	movl	8(%ebp), %eax
	movb	$5, -8(%ebp)
	movl	8(%ebp), %eax
	movw	%ax, -6(%ebp)
	movl	-8(%ebp), %eax
	movl	%eax, -4(%ebp)
	movl	-4(%ebp), %eax
	addl	$8, %esp
	popl	%ebp
	retl

	.def	_floats;
	.scl	2;
	.type	32;
	.endef
	.globl	_floats
	.p2align	4
_floats:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$20, %esp
	movl	8(%ebp), %eax
	movl	%eax, -20(%ebp)
	movl	%eax, -16(%ebp)
	movss	20(%ebp), %xmm0
	movl	16(%ebp), %eax
	movss	12(%ebp), %xmm0
	movss	20(%ebp), %xmm0
	movss	%xmm0, -12(%ebp)
	movl	16(%ebp), %eax
	addl	$2, %eax
	movl	%eax, -8(%ebp)
	movss	12(%ebp), %xmm0
	movss	%xmm0, -4(%ebp)
	movl	-20(%ebp), %eax
	movl	-12(%ebp), %ecx
	movl	%ecx, (%eax)
	movl	-8(%ebp), %ecx
	movl	%ecx, 4(%eax)
	movl	-4(%ebp), %ecx
	movl	%ecx, 8(%eax)
	movl	-16(%ebp), %eax
	addl	$20, %esp
	popl	%ebp
	retl

	.def	_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	_calls
	.p2align	4
_calls:
	pushl	%ebp
	movl	%esp, %ebp
	pushl	%ebx
	pushl	%edi
	pushl	%esi
	subl	$44, %esp
	movl	12(%ebp), %eax
	movl	8(%ebp), %eax
	movl	8(%ebp), %eax
	movl	%eax, -16(%ebp)
	movl	12(%ebp), %ecx
	movl	8(%ebp), %edx
	movl	8(%ebp), %esi
	movl	8(%ebp), %edi
	movl	12(%ebp), %ebx
	addl	$2, %ebx
	movl	8(%ebp), %eax
	addl	$1, %eax
	movl	%eax, (%esp)
	movl	-16(%ebp), %eax
	movl	%ebx, 4(%esp)
	movl	$3, 8(%esp)
	movl	%edi, 12(%esp)
	movl	$5, 16(%esp)
	movl	%esi, 20(%esp)
	movl	$7, 24(%esp)
	movl	%edx, 28(%esp)
	movl	%ecx, 32(%esp)
	movl	%eax, 36(%esp)
	calll	_many
	addl	8(%ebp), %eax
	addl	$44, %esp
	popl	%esi
	popl	%edi
	popl	%ebx
	popl	%ebp
	retl

	.def	_tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	_tail_calls
	.p2align	4
_tail_calls:
	pushl	%ebp
	movl	%esp, %ebp
	movl	12(%ebp), %eax
	movl	8(%ebp), %eax
	movl	8(%ebp), %ecx
	movl	12(%ebp), %eax
	incl	%eax
	movl	%ecx, 12(%ebp)
	movl	%eax, 8(%ebp)
	popl	%ebp
	jmp	_twice

	.def	_leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	_leaves
	.p2align	4
_leaves:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$32, %esp
	movl	8(%ebp), %eax
	movl	%eax, -32(%ebp)
	movl	%eax, -28(%ebp)
	movl	16(%ebp), %eax
	movl	12(%ebp), %eax
	movl	12(%ebp), %eax
	cmpl	$0, (%eax)
	je	LBB10_2
	movl	-32(%ebp), %eax
	movl	16(%ebp), %edx
	incl	%edx
	movl	12(%ebp), %ecx
	movl	%edx, 16(%ebp)
	movl	%ecx, 12(%ebp)
	movl	%eax, 8(%ebp)
	addl	$32, %esp
	popl	%ebp
	jmp	__JIT_CONTINUE
LBB10_2:
	movl	16(%ebp), %eax
	movl	%eax, -24(%ebp)
	movl	$0, -20(%ebp)
	movl	$1, -16(%ebp)
	movl	-32(%ebp), %eax
	movl	-24(%ebp), %ecx
	movl	%ecx, (%eax)
	movl	-20(%ebp), %ecx
	movl	%ecx, 4(%eax)
	movl	-16(%ebp), %ecx
	movl	%ecx, 8(%eax)
	movl	-28(%ebp), %eax
	addl	$32, %esp
	popl	%ebp
	retl

	.def	_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	_helper
	.p2align	4
_helper:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$16, %esp
	movl	8(%ebp), %eax
	movl	$4, -16(%ebp)
	movl	8(%ebp), %eax
	xorl	$6, %eax
	movl	%eax, -12(%ebp)
	movl	-16(%ebp), %eax
	movl	%eax, -8(%ebp)
	movl	-12(%ebp), %eax
	movl	%eax, -4(%ebp)
	movl	-8(%ebp), %eax
	movl	-4(%ebp), %edx
	addl	$16, %esp
	popl	%ebp
	retl

	.def	_uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	_uses_helper
	.p2align	4
_uses_helper:
	pushl	%ebp
	movl	%esp, %ebp
	subl	$12, %esp
	movl	8(%ebp), %eax
	movl	8(%ebp), %ecx
	incl	%ecx
	movl	%esp, %eax
	movl	%ecx, (%eax)
	calll	_helper
	movl	%edx, -4(%ebp)
	movl	%eax, -8(%ebp)
	movl	-4(%ebp), %eax
	addl	8(%ebp), %eax
	addl	$12, %esp
	popl	%ebp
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
