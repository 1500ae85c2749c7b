	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movq	-16(%r13), %rdi
	testb	$1, %dil
	jne	.LBB0_22
# %bb.1:
	cmpq	$2, 8(%rdi)
	jne	.LBB0_22
# %bb.2:
	movq	-8(%r13), %rbx
	testb	$1, %bl
	jne	.LBB0_22
# %bb.3:
	cmpq	$2, 8(%rbx)
	jne	.LBB0_22
# %bb.4:
	movq	24(%rbx), %rax
	movq	24(%rdi), %rdx
	movq	$-1, %rcx
	cmpq	%rdx, %rax
	ja	.LBB0_15
# %bb.5:
	leaq	32(%rdi), %rsi
	xorl	%ecx, %ecx
.LBB0_6:                                # =>This Loop Header: Depth=1
                                        #     Child Loop BB0_9 Depth 2
	testq	%rax, %rax
	je	.LBB0_7
# %bb.8:                                #   in Loop: Header=BB0_6 Depth=1
	xorl	%r8d, %r8d
.LBB0_9:                                #   Parent Loop BB0_6 Depth=1
                                        # =>  This Inner Loop Header: Depth=2
	movb	(%rsi,%r8), %r9b
	cmpb	32(%rbx,%r8), %r9b
	jne	.LBB0_11
# %bb.10:                               #   in Loop: Header=BB0_9 Depth=2
	incq	%r8
	cmpq	%r8, %rax
	jne	.LBB0_9
	jmp	.LBB0_14
.LBB0_11:                               #   in Loop: Header=BB0_6 Depth=1
	cmpq	%r8, %rax
	je	.LBB0_14
# %bb.12:                               #   in Loop: Header=BB0_6 Depth=1
	leaq	(%rcx,%rax), %r8
	incq	%r8
	incq	%rcx
	incq	%rsi
	cmpq	%rdx, %r8
	jbe	.LBB0_6
# %bb.13:
	movq	$-1, %rcx
	jmp	.LBB0_14
.L_JIT_BLOCK_0:
# %bb.17:
	callq	*vm_free@GOTPCREL(%rip)
	jmp	.LBB0_18
# JIT: COLD ####################################################################
.LBB0_22:
	popq	%rax
	jmp	_JIT_JUMP_TARGET                # TAILCALL
# JIT: HOT #####################################################################
.LBB0_7:
	xorl	%ecx, %ecx
.LBB0_14:
	leaq	1(,%rcx,2), %rcx
.LBB0_15:
	movq	%rcx, -16(%r13)
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_18
# %bb.16:
	decq	%rax
	movq	%rax, (%rdi)
	je	.L_JIT_BLOCK_0
.LBB0_18:
	addq	$-8, %r13
	movq	(%rbx), %rax
	testq	%rax, %rax
	js	.LBB0_21
# %bb.19:
	decq	%rax
	movq	%rax, (%rbx)
	jne	.LBB0_21
# %bb.20:
	movq	%rbx, %rdi
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_21:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
