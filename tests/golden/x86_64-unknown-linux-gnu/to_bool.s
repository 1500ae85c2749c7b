	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rdi
	cmpq	$1, %rdi
	setne	%al
	testb	$1, %dil
	jne	.LBB0_7
# %bb.1:
	movq	8(%rdi), %rcx
	cmpq	$5, %rcx
	ja	.LBB0_6
# %bb.2:
	jmpq	*.LJTI0_0(,%rcx,8)
.LBB0_3:
	cmpq	$0, 24(%rdi)
	setne	%al
.LBB0_9:
	movzbl	%al, %eax
	leaq	1(,%rax,2), %rax
	movq	%rax, -8(%r13)
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.L_JIT_CONTINUE
# %bb.10:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.L_JIT_CONTINUE
# %bb.11:
	pushq	%rax
	callq	*vm_free@GOTPCREL(%rip)
	addq	$8, %rsp
	jmp	.L_JIT_CONTINUE
.LBB0_8:
	xorpd	%xmm0, %xmm0
	cmpneqsd	32(%rdi), %xmm0
	movq	%xmm0, %rax
	andl	$1, %eax
	jmp	.LBB0_9
.LBB0_5:
	movq	32(%rdi), %rax
	cmpq	40(%rdi), %rax
	setl	%al
	jmp	.LBB0_9
# JIT: COLD ####################################################################
.LBB0_4:
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.LBB0_6:
	ud2
# JIT: HOT #####################################################################
.LBB0_7:
	xorl	%eax, %eax
	cmpq	$1, %rdi
	setne	%al
	leaq	1(,%rax,2), %rax
	movq	%rax, -8(%r13)
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
	.section	.rodata,"a",@progbits
	.p2align	3, 0x0
.LJTI0_0:
	.quad	.LBB0_8
	.quad	.LBB0_3
	.quad	.LBB0_3
	.quad	.LBB0_4
	.quad	.LBB0_5
	.quad	.LBB0_9
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
