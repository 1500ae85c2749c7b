	.def	@feat.00;
	.scl	3;
	.type	0;
	.endef
	.globl	@feat.00
@feat.00 = 0
	.file	"-"
	.def	_JIT_ENTRY;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rax
	movq	-8(%r13), %rcx
	movl	%eax, %edx
	andl	%ecx, %edx
	testb	$1, %dl
	je	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	decq	%rcx
	addq	%rcx, %rax
	jno	.LBB0_2
# JIT: COLD ####################################################################
# %bb.3:
	movq	$3, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.LBB0_2:
	movq	%rax, -16(%r13)
	addq	$-8, %r13
.L_JIT_CONTINUE:
                                        # -- End function
	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.long	4                               # Debug section magic
	.long	241
	.long	.Ltmp1-.Ltmp0                   # Subsection size
.Ltmp0:
	.short	.Ltmp3-.Ltmp2                   # Record length
.Ltmp2:
	.short	4353                            # Record kind: S_OBJNAME
	.long	0                               # Signature
	.byte	0                               # Object name
	.p2align	2, 0x0
.Ltmp3:
	.short	.Ltmp5-.Ltmp4                   # Record length
.Ltmp4:
	.short	4412                            # Record kind: S_COMPILE3
	.long	0                               # Flags and language
	.short	208                             # CPUType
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
.Ltmp5:
.Ltmp1:
	.p2align	2, 0x0
	.addrsig
