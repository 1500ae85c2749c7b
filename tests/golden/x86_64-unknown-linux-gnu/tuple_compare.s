	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rbx
	testb	$1, %bl
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$1, 8(%rbx)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movq	-8(%r13), %r15
	testb	$1, %r15b
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	cmpq	$1, 8(%r15)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.4:
	subq	$24, %rsp
	movq	%r14, 8(%rsp)                   # 8-byte Spill
	movq	24(%rbx), %rsi
	xorl	%eax, %eax
	cmpq	24(%r15), %rsi
	setne	%dl
	sete	%cl
	movq	%rsi, 16(%rsp)                  # 8-byte Spill
	testq	%rsi, %rsi
	sete	%sil
	orb	%dl, %sil
	je	.L_JIT_BLOCK_0
.LBB0_5:
	movb	%cl, %al
.LBB0_6:
	leal	1(,%rax,2), %eax
	movq	%rax, (%r13)
	addq	$8, %r13
	movq	8(%rsp), %r14                   # 8-byte Reload
	addq	$24, %rsp
	jmp	.L_JIT_CONTINUE
.L_JIT_BLOCK_0:
# %bb.7:
	movl	$4, %r14d
.LBB0_8:                                # =>This Inner Loop Header: Depth=1
	movq	(%rbx,%r14,8), %rdi
	movq	(%r15,%r14,8), %rsi
	callq	same
                                        # kill: def $eax killed $eax def $rax
	testl	%eax, %eax
	je	.LBB0_6
# %bb.9:                                #   in Loop: Header=BB0_8 Depth=1
	leaq	-3(%r14), %rcx
	incq	%r14
	cmpq	16(%rsp), %rcx                  # 8-byte Folded Reload
	jae	.LBB0_6
	jmp	.LBB0_8
# JIT: COLD ####################################################################
.Lfunc_end0:
                                        # -- End function
	.type	same,@function                  # -- Begin function same
same:                                   # @same
# %bb.0:
	movl	$1, %eax
	cmpq	%rsi, %rdi
	je	.LBB1_3
# %bb.1:
	xorl	%eax, %eax
	testb	$1, %dil
	jne	.LBB1_3
# %bb.2:
	movl	%esi, %ecx
	andl	$1, %ecx
	orq	8(%rdi), %rcx
	je	.LBB1_4
.LBB1_3:
                                        # kill: def $eax killed $eax killed $rax
	retq
.LBB1_4:
	cmpq	$0, 8(%rsi)
	jne	.LBB1_3
# %bb.5:
	movsd	32(%rsi), %xmm0                 # xmm0 = mem[0],zero
	cmpeqsd	32(%rdi), %xmm0
	movq	%xmm0, %rax
	andl	$1, %eax
                                        # kill: def $eax killed $eax killed $rax
	retq
.Lfunc_end1:
	.size	same, .Lfunc_end1-same
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .L_JIT_CONTINUE-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
