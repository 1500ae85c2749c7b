	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	movq	-16(%rsi), %rax
	movq	-8(%rsi), %rcx
	movq	%rax, %r8
	andq	%rcx, %r8
	andb	$1, %r8b
	je	_JIT_JUMP_TARGET
.L2:
	decq	%rcx
	addq	%rcx, %rax
	jno	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.L4:
	movq	$3, 8(%rdx)
	jmp	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
	movq	%rax, -16(%rsi)
	subq	$8, %rsi
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
