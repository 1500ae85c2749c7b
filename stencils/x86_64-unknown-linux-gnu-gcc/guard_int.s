	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
_JIT_ENTRY:
	testb	$1, -8(%rsi)
	jne	.L2
	jmp	_JIT_JUMP_TARGET
.L2:
	jmp	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
