	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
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
	movabsq	$_JIT_OPARG_16, %rdx
	cmpw	$13, %dx
	ja	.LBB0_23
# %bb.2:
	sarq	%rax
	sarq	%rcx
	movzwl	%dx, %edx
	jmpq	*.LJTI0_0(,%rdx,8)
.LBB0_4:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	sete	%dl
.LBB0_5:
	movq	%rdx, %rcx
	jmp	.LBB0_21
.LBB0_3:
	addq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_6:
	xorl	%edx, %edx
	cmpq	%rcx, %rax
	setl	%dl
	jmp	.LBB0_5
.LBB0_7:
	notq	%rcx
.LBB0_8:
	andq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_9:
	imulq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_12:
	cmpq	$64, %rcx
	jae	_JIT_JUMP_TARGET                # TAILCALL
# %bb.13:
                                        # kill: def $cl killed $cl killed $rcx
	shlq	%cl, %rax
	jmp	.LBB0_15
.LBB0_16:
	orq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_17:
	addq	%rax, %rcx
	shrq	%rcx
	jmp	.LBB0_21
.LBB0_18:
	xorq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_19:
                                        # kill: def $cl killed $cl killed $rcx
	shrq	%cl, %rax
	jmp	.LBB0_15
.LBB0_20:
	cmpq	%rcx, %rax
	cmovbq	%rax, %rcx
	jmp	.LBB0_21
.LBB0_10:
	je	.LBB0_22
# %bb.11:
	xorl	%edx, %edx
	divq	%rcx
	jmp	.LBB0_15
# JIT: COLD ####################################################################
.LBB0_22:
	movq	$4, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
.LBB0_23:
	pushq	%rax
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %edi
	callq	*vm_fatal@GOTPCREL(%rip)
	ud2
# JIT: HOT #####################################################################
.LBB0_14:
	subq	%rcx, %rax
.LBB0_15:
	movq	%rax, %rcx
.LBB0_21:
	leaq	1(,%rcx,2), %rax
	movq	%rax, -16(%r13)
	addq	$-8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
	.section	.rodata,"a",@progbits
	.p2align	3, 0x0
.LJTI0_0:
	.quad	.LBB0_3
	.quad	.LBB0_14
	.quad	.LBB0_9
	.quad	.LBB0_10
	.quad	.LBB0_8
	.quad	.LBB0_16
	.quad	.LBB0_18
	.quad	.LBB0_12
	.quad	.LBB0_20
	.quad	.LBB0_7
	.quad	.LBB0_19
	.quad	.LBB0_4
	.quad	.LBB0_6
	.quad	.LBB0_17
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
