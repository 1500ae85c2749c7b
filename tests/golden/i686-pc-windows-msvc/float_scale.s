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
	.globl	__xmm@7fffffffffffffff7fffffffffffffff # -- Begin function _JIT_ENTRY
	.section	.rdata,"dr",discard,__xmm@7fffffffffffffff7fffffffffffffff
	.p2align	4, 0x0
__xmm@7fffffffffffffff7fffffffffffffff:
	.quad	0x7fffffffffffffff              # double NaN
	.quad	0x7fffffffffffffff              # double NaN
	.globl	__real@4076880000000000
	.section	.rdata,"dr",discard,__real@4076880000000000
	.p2align	3, 0x0
__real@4076880000000000:
	.quad	0x4076880000000000              # double 360.5
	.globl	__real@3f91df46a2529d39
	.section	.rdata,"dr",discard,__real@3f91df46a2529d39
	.p2align	3, 0x0
__real@3f91df46a2529d39:
	.quad	0x3f91df46a2529d39              # double 0.017453292519943295
	.text
	.globl	__JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            # @_JIT_ENTRY
# %bb.0:
	pushl	%esi
	movl	12(%esp), %eax
	movl	-4(%eax), %ecx
	testb	$1, %cl
	jne	LBB0_4
# %bb.1:
	cmpl	$0, 4(%ecx)
	jne	LBB0_4
# %bb.2:
	movl	16(%esp), %esi
	movl	8(%esp), %edx
	movsd	16(%ecx), %xmm0                 # xmm0 = mem[0],zero
	movapd	__xmm@7fffffffffffffff7fffffffffffffff, %xmm1 # xmm1 = [NaN,NaN]
	andpd	%xmm0, %xmm1
	movsd	__real@4076880000000000, %xmm2  # xmm2 = [3.605E+2,0.0E+0]
	ucomisd	%xmm1, %xmm2
	jae	LBB0_5
# JIT: COLD ####################################################################
# %bb.3:
	movl	%esi, 16(%esp)
	movl	%eax, 12(%esp)
	movl	%edx, 8(%esp)
LBB0_4:
	popl	%esi
	jmp	__JIT_JUMP_TARGET               # TAILCALL
# JIT: HOT #####################################################################
LBB0_5:
	mulsd	__real@3f91df46a2529d39, %xmm0
	movsd	%xmm0, 16(%ecx)
	movl	%esi, 16(%esp)
	movl	%eax, 12(%esp)
	movl	%edx, 8(%esp)
	popl	%esi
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
