	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-16(%r13), %rax
	movq	-8(%r13), %rsi
	movl	%eax, %ecx
	andl	%esi, %ecx
	testb	$1, %cl
	je	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	sarq	%rsi
	jne	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_3:
	movq	$4, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
# %bb.2:
	leaq	-8(%r13), %rcx
	sarq	%rax
	cqto
	idivq	%rsi
	movq	%rdx, %rax
	xorq	%rsi, %rax
	sarq	$63, %rax
	andq	%rsi, %rax
	addq	%rdx, %rax
	testq	%rdx, %rdx
	leaq	1(%rax,%rax), %rax
	movl	$1, %edx
	cmovneq	%rax, %rdx
	movq	%rdx, -16(%r13)
	movq	%rcx, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
