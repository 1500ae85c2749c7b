	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	subq	$24, %rsp
	movq	-16(%r13), %rax
	testb	$1, %al
	jne	.LBB0_4
# %bb.1:
	cmpq	$0, 8(%rax)
	jne	.LBB0_4
# %bb.2:
	movq	-8(%r13), %rcx
	testb	$1, %cl
	jne	.LBB0_4
# %bb.3:
	cmpq	$0, 8(%rcx)
	jne	.LBB0_4
.LBB0_5:
	movsd	32(%rcx), %xmm1                 # xmm1 = mem[0],zero
	xorpd	%xmm0, %xmm0
	ucomisd	%xmm0, %xmm1
	jne	.LBB0_8
	jnp	.L_JIT_BLOCK_0
.LBB0_8:
	movsd	%xmm1, 16(%rsp)                 # 8-byte Spill
	movsd	32(%rax), %xmm0                 # xmm0 = mem[0],zero
	movsd	%xmm0, 8(%rsp)                  # 8-byte Spill
	xorl	%edi, %edi
	xorl	%esi, %esi
	callq	*vm_allocate@GOTPCREL(%rip)
	testq	%rax, %rax
	je	.LBB0_18
# %bb.9:
	movsd	8(%rsp), %xmm0                  # 8-byte Reload
                                        # xmm0 = mem[0],zero
	divsd	16(%rsp), %xmm0                 # 8-byte Folded Reload
	movsd	%xmm0, 32(%rax)
	movq	-16(%r13), %rdi
	movq	-8(%r13), %rbx
	movq	%rax, -16(%r13)
	testb	$1, %dil
	jne	.LBB0_13
# %bb.10:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_13
# %bb.11:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_13
	jmp	.L_JIT_BLOCK_1
# JIT: COLD ####################################################################
.LBB0_4:
	addq	$24, %rsp
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.L_JIT_BLOCK_0:
# %bb.6:
	movq	$4, 8(%r14)
	jmp	.LBB0_7
.LBB0_18:
	movq	$5, 8(%r14)
.LBB0_7:
	addq	$24, %rsp
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_BLOCK_1:
# %bb.12:
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_13:
	addq	$-8, %r13
	testb	$1, %bl
	jne	.LBB0_17
# %bb.14:
	movq	(%rbx), %rax
	testq	%rax, %rax
	js	.LBB0_17
# %bb.15:
	decq	%rax
	movq	%rax, (%rbx)
	jne	.LBB0_17
# %bb.16:
	movq	%rbx, %rdi
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_17:
	addq	$24, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
