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
	movq	-16(%r13), %rsi
	testb	$1, %sil
	jne	.LBB0_10
# %bb.1:
	cmpq	$1, 8(%rsi)
	jne	.LBB0_10
# %bb.2:
	movq	-8(%r13), %rdi
	testb	$1, %dil
	jne	.LBB0_10
# %bb.3:
	cmpq	$1, 8(%rdi)
	jne	.LBB0_10
# %bb.4:
	movq	24(%rsi), %rbx
	xorl	%eax, %eax
	cmpq	24(%rdi), %rbx
	setne	%dl
	sete	%cl
	testq	%rbx, %rbx
	sete	%r8b
	orb	%dl, %r8b
	je	.L_JIT_BLOCK_0
.LBB0_5:
	movb	%cl, %al
.LBB0_6:
	leal	1(,%rax,2), %eax
	movq	%rax, (%r13)
	addq	$8, %r13
	addq	$40, %rsp
	jmp	.L_JIT_CONTINUE
.L_JIT_BLOCK_0:
# %bb.7:
	movl	$4, %r15d
.LBB0_8:                                # =>This Inner Loop Header: Depth=1
	movq	(%rdi,%r15,8), %rdx
	movq	(%rsi,%r15,8), %rcx
	callq	same
                                        # kill: def $eax killed $eax def $rax
	testl	%eax, %eax
	je	.LBB0_6
# %bb.9:                                #   in Loop: Header=BB0_8 Depth=1
	leaq	-3(%r15), %rcx
	incq	%r15
	cmpq	%rbx, %rcx
	jae	.LBB0_6
	jmp	.LBB0_8
# JIT: COLD ####################################################################
.LBB0_10:
	addq	$40, %rsp
	jmp	_JIT_JUMP_TARGET                # TAILCALL
                                        # -- End function
	.def	same;
	.scl	3;
	.type	32;
	.endef
same:                                   # -- Begin function same
                                        # @same
# %bb.0:
	movl	$1, %eax
	cmpq	%rdx, %rcx
	je	.LBB1_3
# %bb.1:
	xorl	%eax, %eax
	testb	$1, %cl
	jne	.LBB1_3
# %bb.2:
	movl	%edx, %r8d
	andl	$1, %r8d
	orq	8(%rcx), %r8
	je	.LBB1_4
.LBB1_3:
                                        # kill: def $eax killed $eax killed $rax
	retq
.LBB1_4:
	cmpq	$0, 8(%rdx)
	jne	.LBB1_3
# %bb.5:
	movsd	32(%rdx), %xmm0                 # xmm0 = mem[0],zero
	cmpeqsd	32(%rcx), %xmm0
	movq	%xmm0, %rax
	andl	$1, %eax
                                        # kill: def $eax killed $eax killed $rax
	retq
# JIT: HOT #####################################################################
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
	.globl	_fltused
