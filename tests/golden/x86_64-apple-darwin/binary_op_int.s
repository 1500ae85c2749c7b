	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	movq	-16(%r13), %rax
	movq	-8(%r13), %rcx
	movl	%eax, %edx
	andl	%ecx, %edx
	testb	$1, %dl
	je	__JIT_JUMP_TARGET               ## TAILCALL
## %bb.1:
	movq	__JIT_OPARG_16@GOTPCREL(%rip), %rdx
	cmpw	$13, %dx
	ja	LBB0_23
## %bb.2:
	sarq	%rax
	sarq	%rcx
	movzwl	%dx, %edx
	leaq	LJTI0_0(%rip), %rsi
	movslq	(%rsi,%rdx,4), %rdx
	addq	%rsi, %rdx
	jmpq	*%rdx
LBB0_3:
	addq	%rax, %rcx
	jmp	LBB0_21
LBB0_4:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	sete	%dl
LBB0_5:
	movq	%rdx, %rcx
	jmp	LBB0_21
LBB0_6:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	setl	%dl
	jmp	LBB0_5
LBB0_7:
	notq	%rcx
LBB0_8:
	andq	%rax, %rcx
	jmp	LBB0_21
LBB0_9:
	imulq	%rax, %rcx
	jmp	LBB0_21
LBB0_10:
	testq	%rcx, %rcx
	je	LBB0_22
## %bb.11:
	xorl	%edx, %edx
	divq	%rcx
	jmp	LBB0_15
LBB0_12:
	cmpq	$64, %rcx
	jae	__JIT_JUMP_TARGET               ## TAILCALL
## %bb.13:
                                        ## kill: def $cl killed $cl killed $rcx
	shlq	%cl, %rax
	jmp	LBB0_15
LBB0_14:
	subq	%rcx, %rax
LBB0_15:
	movq	%rax, %rcx
LBB0_21:
	leaq	1(,%rcx,2), %rax
	movq	%rax, -16(%r13)
	addq	$-8, %r13
	jmp	L_JIT_CONTINUE
LBB0_16:
	orq	%rax, %rcx
	jmp	LBB0_21
LBB0_17:
	addq	%rax, %rcx
	shrq	%rcx
	jmp	LBB0_21
LBB0_18:
	xorq	%rax, %rcx
	jmp	LBB0_21
LBB0_19:
                                        ## kill: def $cl killed $cl killed $rcx
	shrq	%cl, %rax
	jmp	LBB0_15
LBB0_20:
	cmpq	%rcx, %rax
	cmovbq	%rax, %rcx
	jmp	LBB0_21
# JIT: COLD ####################################################################
LBB0_22:
	movq	$4, 8(%r14)
	jmp	__JIT_ERROR_TARGET              ## TAILCALL
LBB0_23:
	pushq	%rbp
	movq	%rsp, %rbp
	movzwl	__JIT_OPARG_16@GOTPCREL(%rip), %edi
	callq	_vm_fatal
	ud2
	.p2align	2
	.data_region jt32
L0_0_set_3 = LBB0_3-LJTI0_0
L0_0_set_14 = LBB0_14-LJTI0_0
L0_0_set_9 = LBB0_9-LJTI0_0
L0_0_set_10 = LBB0_10-LJTI0_0
L0_0_set_8 = LBB0_8-LJTI0_0
L0_0_set_16 = LBB0_16-LJTI0_0
L0_0_set_18 = LBB0_18-LJTI0_0
L0_0_set_12 = LBB0_12-LJTI0_0
L0_0_set_20 = LBB0_20-LJTI0_0
L0_0_set_7 = LBB0_7-LJTI0_0
L0_0_set_19 = LBB0_19-LJTI0_0
L0_0_set_4 = LBB0_4-LJTI0_0
L0_0_set_6 = LBB0_6-LJTI0_0
L0_0_set_17 = LBB0_17-LJTI0_0
LJTI0_0:
	.long	L0_0_set_3
	.long	L0_0_set_14
	.long	L0_0_set_9
	.long	L0_0_set_10
	.long	L0_0_set_8
	.long	L0_0_set_16
	.long	L0_0_set_18
	.long	L0_0_set_12
	.long	L0_0_set_20
	.long	L0_0_set_7
	.long	L0_0_set_19
	.long	L0_0_set_4
	.long	L0_0_set_6
	.long	L0_0_set_17
	.end_data_region
# JIT: HOT #####################################################################
L_JIT_CONTINUE:
                                        ## -- End function
.subsections_via_symbols
