	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rsi
	movq	-8(%r13), %rdx
	movl	%esi, %eax
	andl	%edx, %eax
	testb	$1, %al
	je	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	movq	%rsi, %rcx
	sarq	%rcx
	leaq	-1(%rdx), %rax
	imulq	%rcx, %rax
	jno	.L_JIT_BLOCK_0
.LBB0_2:
	pushq	%rax
	movl	$42, %edi
	callq	*vm_binary@GOTPCREL(%rip)
	testq	%rax, %rax
	leaq	8(%rsp), %rsp
	jne	.LBB0_5
# JIT: COLD ####################################################################
# %bb.3:
	movq	$5, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
# %bb.4:
	orq	$1, %rax
.LBB0_5:
	movq	%rax, -16(%r13)
	addq	$-8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
