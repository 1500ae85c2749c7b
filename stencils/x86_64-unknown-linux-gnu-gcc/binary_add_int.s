	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
_JIT_ENTRY:
	movq	-16(%rsi), %rax
	movq	-8(%rsi), %rcx
	movq	%rax, %r8
	andq	%rcx, %r8
	andb	$1, %r8b
	jne	.L2
	jmp	_JIT_JUMP_TARGET
.L2:
	decq	%rcx
	addq	%rcx, %rax
	jo	.L4
	movq	%rax, -16(%rsi)
	subq	$8, %rsi
	jmp	_JIT_CONTINUE
.L4:
	movq	$3, 8(%rdx)
	jmp	_JIT_ERROR_TARGET
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
