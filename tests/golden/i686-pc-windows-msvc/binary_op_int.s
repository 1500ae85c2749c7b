	.def	@feat.00;
	.scl	3;
	.type	0;
	.endef
	.globl	@feat.00
@feat.00 = 1
	.file	"-"
	.def	__JIT_ENTRY;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	__JIT_ENTRY                     # -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            # @_JIT_ENTRY
# %bb.0:
	pushl	%ebx
	pushl	%edi
	pushl	%esi
	movl	24(%esp), %ebx
	movl	20(%esp), %edi
	movl	16(%esp), %esi
	movl	-8(%edi), %eax
	movl	-4(%edi), %ecx
	movl	%eax, %edx
	andl	%ecx, %edx
	testb	$1, %dl
	je	LBB0_4
# %bb.1:
	movl	$__JIT_OPARG_16, %edx
	cmpw	$13, %dx
	ja	LBB0_25
# %bb.2:
	sarl	%eax
	sarl	%ecx
	movzwl	%dx, %edx
	jmpl	*LJTI0_0(,%edx,4)
LBB0_6:
	xorl	%edx, %edx
	cmpl	%ecx, %eax
	sete	%dl
	jmp	LBB0_7
LBB0_8:
	xorl	%edx, %edx
	cmpl	%ecx, %eax
	setl	%dl
LBB0_7:
	movl	%edx, %ecx
	jmp	LBB0_23
LBB0_3:
	addl	%eax, %ecx
	jmp	LBB0_23
LBB0_9:
	notl	%ecx
LBB0_10:
	andl	%eax, %ecx
	jmp	LBB0_23
LBB0_11:
	imull	%eax, %ecx
	jmp	LBB0_23
LBB0_12:
	je	LBB0_24
# %bb.13:
	xorl	%edx, %edx
	divl	%ecx
	jmp	LBB0_17
LBB0_14:
	cmpl	$32, %ecx
	jae	LBB0_5
# %bb.15:
                                        # kill: def $cl killed $cl killed $ecx
	shll	%cl, %eax
	jmp	LBB0_17
LBB0_18:
	orl	%eax, %ecx
	jmp	LBB0_23
LBB0_19:
	addl	%eax, %ecx
	shrl	%ecx
	jmp	LBB0_23
LBB0_20:
	xorl	%eax, %ecx
	jmp	LBB0_23
LBB0_22:
	cmpl	%ecx, %eax
	cmovbl	%eax, %ecx
	jmp	LBB0_23
LBB0_16:
	subl	%ecx, %eax
	jmp	LBB0_17
# JIT: COLD ####################################################################
LBB0_4:
	movl	%ebx, 24(%esp)
	movl	%edi, 20(%esp)
	movl	%esi, 16(%esp)
LBB0_5:
	popl	%esi
	popl	%edi
	popl	%ebx
	jmp	__JIT_JUMP_TARGET               # TAILCALL
LBB0_24:
	movl	$4, 4(%ebx)
	movl	%ebx, 24(%esp)
	movl	%edi, 20(%esp)
	movl	%esi, 16(%esp)
	popl	%esi
	popl	%edi
	popl	%ebx
	jmp	__JIT_ERROR_TARGET              # TAILCALL
LBB0_25:
	movl	$__JIT_OPARG_16, %eax
	movzwl	%ax, %eax
	pushl	%eax
	calll	_vm_fatal
	ud2
# JIT: HOT #####################################################################
LBB0_21:
                                        # kill: def $cl killed $cl killed $ecx
	shrl	%cl, %eax
LBB0_17:
	movl	%eax, %ecx
LBB0_23:
	leal	1(,%ecx,2), %eax
	movl	%eax, -8(%edi)
	addl	$-4, %edi
	movl	%ebx, 24(%esp)
	movl	%edi, 20(%esp)
	movl	%esi, 16(%esp)
	popl	%esi
	popl	%edi
	popl	%ebx
L_JIT_CONTINUE:
	.section	.rdata,"dr"
	.p2align	2, 0x0
LJTI0_0:
	.long	LBB0_3
	.long	LBB0_16
	.long	LBB0_11
	.long	LBB0_12
	.long	LBB0_10
	.long	LBB0_18
	.long	LBB0_20
	.long	LBB0_14
	.long	LBB0_22
	.long	LBB0_9
	.long	LBB0_21
	.long	LBB0_6
	.long	LBB0_8
	.long	LBB0_19
                                        # -- End function
	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.long	4                               # Debug section magic
	.long	241
	.long	Ltmp1-Ltmp0                     # Subsection size
Ltmp0:
	.short	Ltmp3-Ltmp2                     # Record length
Ltmp2:
	.short	4353                            # Record kind: S_OBJNAME
	.long	0                               # Signature
	.byte	0                               # Object name
	.p2align	2, 0x0
Ltmp3:
	.short	Ltmp5-Ltmp4                     # Record length
Ltmp4:
	.short	4412                            # Record kind: S_COMPILE3
	.long	0                               # Flags and language
	.short	7                               # CPUType
	.short	0                               # Frontend version
	.short	0
	.short	0
	.short	0
	.short	22018                           # Backend version
	.short	0
	.short	0
	.short	0
	.byte	0                               # Null-terminated compiler version string
	.p2align	2, 0x0
Ltmp5:
Ltmp1:
	.p2align	2, 0x0
	.addrsig
	.addrsig_sym __JIT_OPARG_16
