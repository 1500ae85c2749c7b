	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movq	%rsp, %rbx
	movq	$1, (%rbx)
	movq	-8(%r13), %rsi
	movq	%rbx, %rdi
	callq	*vm_next@GOTPCREL(%rip)
	movq	(%rbx), %rcx
	movq	%rcx, (%r13)
	testq	%rax, %rax
	jne	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_1:
	popq	%rax
	jmp	_JIT_JUMP_TARGET                # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
# %bb.2:
	addq	$8, %r13
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
