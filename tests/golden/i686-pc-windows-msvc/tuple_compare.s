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
	pushl	%ebp
	pushl	%ebx
	pushl	%edi
	pushl	%esi
	subl	$12, %esp
	movl	36(%esp), %esi
	movl	-8(%esi), %ebx
	testb	$1, %bl
	jne	LBB0_10
# %bb.1:
	cmpl	$1, 4(%ebx)
	jne	LBB0_10
# %bb.2:
	movl	-4(%esi), %ecx
	testb	$1, %cl
	jne	LBB0_10
# %bb.3:
	cmpl	$1, 4(%ecx)
	jne	LBB0_10
# %bb.4:
	movl	40(%esp), %eax
	movl	%eax, 4(%esp)                   # 4-byte Spill
	movl	12(%ebx), %edi
	xorl	%eax, %eax
	movl	%ecx, 8(%esp)                   # 4-byte Spill
	cmpl	12(%ecx), %edi
	setne	%dl
	sete	%cl
	testl	%edi, %edi
	sete	%ch
	orb	%dl, %ch
	movl	32(%esp), %edx
	movl	%edx, (%esp)                    # 4-byte Spill
	jne	LBB0_5
# %bb.7:
	movl	$4, %ebp
LBB0_8:                                 # =>This Inner Loop Header: Depth=1
	movl	8(%esp), %eax                   # 4-byte Reload
	movl	(%eax,%ebp,4), %edx
	movl	(%ebx,%ebp,4), %ecx
	calll	_same
	testl	%eax, %eax
	je	LBB0_6
# %bb.9:                                #   in Loop: Header=BB0_8 Depth=1
	leal	-3(%ebp), %ecx
	incl	%ebp
	cmpl	%edi, %ecx
	jae	LBB0_6
	jmp	LBB0_8
# JIT: COLD ####################################################################
LBB0_10:
	addl	$12, %esp
	popl	%esi
	popl	%edi
	popl	%ebx
	popl	%ebp
	jmp	__JIT_JUMP_TARGET               # TAILCALL
# JIT: HOT #####################################################################
LBB0_5:
	movb	%cl, %al
LBB0_6:
	leal	1(,%eax,2), %eax
	movl	%eax, (%esi)
	addl	$4, %esi
	movl	4(%esp), %eax                   # 4-byte Reload
	movl	%eax, 40(%esp)
	movl	%esi, 36(%esp)
	movl	(%esp), %eax                    # 4-byte Reload
	movl	%eax, 32(%esp)
	addl	$12, %esp
	popl	%esi
	popl	%edi
	popl	%ebx
	popl	%ebp
	jmp	L_JIT_CONTINUE
# JIT: COLD ####################################################################
                                        # -- End function
	.def	_same;
	.scl	3;
	.type	32;
	.endef
_same:                                  # -- Begin function same
                                        # @same
# %bb.0:
	cmpl	%edx, %ecx
	jne	LBB1_2
# %bb.1:
	xorl	%eax, %eax
	incl	%eax
LBB1_7:
	retl
LBB1_2:
	xorl	%eax, %eax
	testb	$1, %cl
	jne	LBB1_7
# %bb.3:
	pushl	%esi
	movl	%edx, %esi
	andl	$1, %esi
	orl	4(%ecx), %esi
	jne	LBB1_6
# %bb.4:
	cmpl	$0, 4(%edx)
	jne	LBB1_6
# %bb.5:
	movsd	16(%edx), %xmm0                 # xmm0 = mem[0],zero
	cmpeqsd	16(%ecx), %xmm0
	movd	%xmm0, %eax
	andl	$1, %eax
LBB1_6:
	popl	%esi
	retl
# JIT: HOT #####################################################################
L_JIT_CONTINUE:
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
	.globl	__fltused
