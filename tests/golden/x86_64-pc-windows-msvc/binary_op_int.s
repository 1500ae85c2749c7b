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
	subq	$40, %rsp
	movq	-16(%r13), %rax
	movq	-8(%r13), %rcx
	movl	%eax, %edx
	andl	%ecx, %edx
	testb	$1, %dl
	je	.LBB0_13
# %bb.1:
	leaq	_JIT_OPARG_16(%rip), %rdx
	cmpw	$13, %dx
	ja	.LBB0_24
# %bb.2:
	sarq	%rax
	sarq	%rcx
	movzwl	%dx, %edx
	leaq	.LJTI0_0(%rip), %rsi
	movslq	(%rsi,%rdx,4), %rdx
	addq	%rsi, %rdx
	jmpq	*%rdx
.LBB0_12:
	cmpq	$64, %rcx
	jb	.LBB0_20
# JIT: COLD ####################################################################
.LBB0_13:
	addq	$40, %rsp
	jmp	_JIT_JUMP_TARGET                # TAILCALL
# JIT: HOT #####################################################################
.LBB0_4:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	sete	%dl
.LBB0_5:
	movq	%rdx, %rcx
	jmp	.LBB0_22
.LBB0_6:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	setl	%dl
	jmp	.LBB0_5
.LBB0_3:
	addq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_7:
	notq	%rcx
.LBB0_8:
	andq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_9:
	imulq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_10:
	testq	%rcx, %rcx
	je	.LBB0_23
# %bb.11:
	xorl	%edx, %edx
	divq	%rcx
	jmp	.LBB0_21
.LBB0_15:
	orq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_16:
	addq	%rax, %rcx
	shrq	%rcx
	jmp	.LBB0_22
.LBB0_17:
	xorq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_18:
                                        # kill: def $cl killed $cl killed $rcx
	shrq	%cl, %rax
	jmp	.LBB0_21
.LBB0_19:
	cmpq	%rcx, %rax
	cmovbq	%rax, %rcx
	jmp	.LBB0_22
.LBB0_20:
                                        # kill: def $cl killed $cl killed $rcx
	shlq	%cl, %rax
	jmp	.LBB0_21
# JIT: COLD ####################################################################
.LBB0_23:
	movq	$4, 8(%r14)
	addq	$40, %rsp
	jmp	_JIT_ERROR_TARGET               # TAILCALL
.LBB0_24:
	leaq	_JIT_OPARG_16(%rip), %rax
	movzwl	%ax, %ecx
	callq	vm_fatal
	ud2
# JIT: HOT #####################################################################
.LBB0_14:
	subq	%rcx, %rax
.LBB0_21:
	movq	%rax, %rcx
.LBB0_22:
	leaq	1(,%rcx,2), %rax
	movq	%rax, -16(%r13)
	addq	$-8, %r13
	addq	$40, %rsp
.L_JIT_CONTINUE:
	.section	.rdata,"dr"
	.p2align	2, 0x0
.LJTI0_0:
	.long	.LBB0_3-.LJTI0_0
	.long	.LBB0_14-.LJTI0_0
	.long	.LBB0_9-.LJTI0_0
	.long	.LBB0_10-.LJTI0_0
	.long	.LBB0_8-.LJTI0_0
	.long	.LBB0_15-.LJTI0_0
	.long	.LBB0_17-.LJTI0_0
	.long	.LBB0_12-.LJTI0_0
	.long	.LBB0_19-.LJTI0_0
	.long	.LBB0_7-.LJTI0_0
	.long	.LBB0_18-.LJTI0_0
	.long	.LBB0_4-.LJTI0_0
	.long	.LBB0_6-.LJTI0_0
	.long	.LBB0_16-.LJTI0_0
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
	.addrsig_sym _JIT_OPARG_16
