	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movq	%r13, %rbx
	movq	-16(%r13), %rax
	testb	$1, %al
	jne	.LBB0_18
# %bb.1:
	movq	-8(%rbx), %rcx
	movl	%ecx, %edx
	andl	$1, %edx
	orq	8(%rax), %rdx
	jne	.LBB0_18
# %bb.2:
	cmpq	$0, 8(%rcx)
	jne	.LBB0_18
.LBB0_3:
	leaq	-8(%rbx), %r13
	movsd	32(%rax), %xmm0                 # xmm0 = mem[0],zero
	addsd	32(%rcx), %xmm0
	cmpq	$1, (%rax)
	jne	.LBB0_9
# %bb.4:
	movsd	%xmm0, 32(%rax)
	movq	(%r13), %rdi
	testb	$1, %dil
	jne	.LBB0_8
# %bb.5:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_8
# %bb.6:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_8
.LBB0_7:
	callq	*vm_free@GOTPCREL(%rip)
	jmp	.LBB0_8
.L_JIT_BLOCK_0:
# %bb.17:
	movq	%r15, %rdi
	jmp	.LBB0_7
# JIT: COLD ####################################################################
.LBB0_18:
	movq	%rbx, %r13
	popq	%rax
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.LBB0_19:
	movq	$5, 8(%r14)
	movq	%rbx, %r13
	popq	%rax
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.LBB0_9:
	movsd	%xmm0, (%rsp)                   # 8-byte Spill
	xorl	%edi, %edi
	xorl	%esi, %esi
	callq	*vm_allocate@GOTPCREL(%rip)
	testq	%rax, %rax
	je	.LBB0_19
# %bb.10:
	movsd	(%rsp), %xmm0                   # 8-byte Reload
                                        # xmm0 = mem[0],zero
	movsd	%xmm0, 32(%rax)
	movq	-16(%rbx), %rdi
	movq	-8(%rbx), %r15
	movq	%rax, -16(%rbx)
	testb	$1, %dil
	jne	.LBB0_14
# %bb.11:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_14
# %bb.12:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_14
# %bb.13:
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_14:
	testb	$1, %r15b
	jne	.LBB0_8
# %bb.15:
	movq	(%r15), %rax
	testq	%rax, %rax
	js	.LBB0_8
# %bb.16:
	decq	%rax
	movq	%rax, (%r15)
	je	.L_JIT_BLOCK_0
.LBB0_8:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
