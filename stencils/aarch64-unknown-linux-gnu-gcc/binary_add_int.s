	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
_JIT_ENTRY:
	ldp	x4, x5, [x1, -16]
	mov	x3, x1
	and	x7, x4, x5
	tbnz	x7, 0, .L2
	b	_JIT_JUMP_TARGET
.L2:
	sub	x5, x5, #1
	adds	x4, x4, x5
	bvs	.L4
	str	x4, [x3, -16]
	sub	x1, x1, #8
	b	_JIT_CONTINUE
.L4:
	mov	x3, 3
	str	x3, [x2, 8]
	b	_JIT_ERROR_TARGET
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
