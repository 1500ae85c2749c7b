	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
_JIT_ENTRY:
	ldp	x3, x4, [x1, -16]
	mov	x5, x0
	mov	x6, x2
	and	x7, x3, x4
	tbnz	x7, 0, .L2
.L5:
	mov	x2, x6
	mov	x0, x5
	b	_JIT_JUMP_TARGET
.L2:
	sub	x4, x4, #1
	adds	x3, x3, x4
	bvs	.L5
	str	x3, [x1, -16]
	sub	x1, x1, #8
	b	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
