	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rax
	testb	$1, %al
	jne	.LBB0_6
# %bb.1:
	cmpq	$0, 8(%rax)
	jne	.LBB0_6
# %bb.2:
	movq	-8(%r13), %rcx
	testb	$1, %cl
	jne	.LBB0_6
# %bb.3:
	cmpq	$0, 8(%rcx)
	jne	.LBB0_6
.LBB0_4:
	movsd	32(%rax), %xmm0                 # xmm0 = mem[0],zero
	ucomisd	32(%rcx), %xmm0
	jne	.L_JIT_CONTINUE
	jp	.L_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
# JIT: COLD ####################################################################
.LBB0_6:
	movq	$1, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
