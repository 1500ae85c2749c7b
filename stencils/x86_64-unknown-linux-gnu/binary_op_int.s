	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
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
	cmpw	$8, %dx
	ja	.LBB0_17
# %bb.2:
	sarq	%rax
	sarq	%rcx
	movzwl	%dx, %edx
	jmpq	*.LJTI0_0(,%rdx,8)
.LBB0_3:
	addq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_4:
	andq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_5:
	imulq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_6:
	je	.LBB0_16
# %bb.7:
	xorl	%edx, %edx
	divq	%rcx
	jmp	.LBB0_11
.LBB0_8:
	cmpq	$64, %rcx
	jae	_JIT_JUMP_TARGET                # TAILCALL
# %bb.9:
                                        # kill: def $cl killed $cl killed $rcx
	shlq	%cl, %rax
	jmp	.LBB0_11
.LBB0_10:
	subq	%rcx, %rax
.LBB0_11:
	movq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_12:
	orq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_13:
	xorq	%rax, %rcx
	jmp	.LBB0_15
.LBB0_14:
	cmpq	%rcx, %rax
	cmovbq	%rax, %rcx
.LBB0_15:
	leaq	1(,%rcx,2), %rax
	movq	%rax, -16(%r13)
	addq	$-8, %r13
	jmp	_JIT_CONTINUE                   # TAILCALL
.LBB0_16:
	movq	$3, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
.LBB0_17:
	pushq	%rax
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %edi
	callq	*vm_fatal@GOTPCREL(%rip)
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
	.section	.rodata,"a",@progbits
	.p2align	3, 0x0
.LJTI0_0:
	.quad	.LBB0_3
	.quad	.LBB0_10
	.quad	.LBB0_5
	.quad	.LBB0_6
	.quad	.LBB0_4
	.quad	.LBB0_12
	.quad	.LBB0_13
	.quad	.LBB0_8
	.quad	.LBB0_14
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
