	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
_JIT_ENTRY:
	adrp	x3, :got:_JIT_OPARG_16
	ldr	x3, [x3, :got_lo12:_JIT_OPARG_16]
	mov	x4, x0
	mov	x5, x1
	mov	x6, x2
	and	x3, x3, 65535
	add	x3, x3, 2
	ldr	x3, [x0, x3, lsl 3]
	tbnz	x3, 0, .L2
	ldr	x3, [x3, 16]
	adrp	x7, :got:_JIT_OPERAND0_32
	ldr	x7, [x7, :got_lo12:_JIT_OPERAND0_32]
	cmp	w7, w3
	beq	.L3
.L2:
	mov	x2, x6
	mov	x1, x5
	mov	x0, x4
	b	_JIT_JUMP_TARGET
.L3:
	b	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
