	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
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
	cmpw	$8, %dx
	ja	LBB0_17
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
	jmp	LBB0_15
LBB0_4:
	andq	%rax, %rcx
	jmp	LBB0_15
LBB0_5:
	imulq	%rax, %rcx
	jmp	LBB0_15
LBB0_6:
	testq	%rcx, %rcx
	je	LBB0_16
## %bb.7:
	xorl	%edx, %edx
	divq	%rcx
	jmp	LBB0_11
LBB0_8:
	cmpq	$64, %rcx
	jae	__JIT_JUMP_TARGET               ## TAILCALL
## %bb.9:
                                        ## kill: def $cl killed $cl killed $rcx
	shlq	%cl, %rax
	jmp	LBB0_11
LBB0_10:
	subq	%rcx, %rax
LBB0_11:
	movq	%rax, %rcx
	jmp	LBB0_15
LBB0_12:
	orq	%rax, %rcx
	jmp	LBB0_15
LBB0_13:
	xorq	%rax, %rcx
	jmp	LBB0_15
LBB0_14:
	cmpq	%rcx, %rax
	cmovbq	%rax, %rcx
LBB0_15:
	leaq	1(,%rcx,2), %rax
	movq	%rax, -16(%r13)
	addq	$-8, %r13
	jmp	__JIT_CONTINUE                  ## TAILCALL
LBB0_16:
	movq	$3, 8(%r14)
	jmp	__JIT_ERROR_TARGET              ## TAILCALL
LBB0_17:
	pushq	%rbp
	movq	%rsp, %rbp
	movzwl	__JIT_OPARG_16@GOTPCREL(%rip), %edi
	callq	_vm_fatal
	.p2align	2
	.data_region jt32
L0_0_set_3 = LBB0_3-LJTI0_0
L0_0_set_10 = LBB0_10-LJTI0_0
L0_0_set_5 = LBB0_5-LJTI0_0
L0_0_set_6 = LBB0_6-LJTI0_0
L0_0_set_4 = LBB0_4-LJTI0_0
L0_0_set_12 = LBB0_12-LJTI0_0
L0_0_set_13 = LBB0_13-LJTI0_0
L0_0_set_8 = LBB0_8-LJTI0_0
L0_0_set_14 = LBB0_14-LJTI0_0
LJTI0_0:
	.long	L0_0_set_3
	.long	L0_0_set_10
	.long	L0_0_set_5
	.long	L0_0_set_6
	.long	L0_0_set_4
	.long	L0_0_set_12
	.long	L0_0_set_13
	.long	L0_0_set_8
	.long	L0_0_set_14
	.end_data_region
                                        ## -- End function
.subsections_via_symbols
