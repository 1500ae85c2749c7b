	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
_JIT_ENTRY:
	ldr	x3, [x1, -8]
	tbnz	x3, 0, .L2
	b	_JIT_JUMP_TARGET
.L2:
	b	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
