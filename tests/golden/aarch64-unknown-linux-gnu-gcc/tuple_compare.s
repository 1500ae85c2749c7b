	.arch armv8-a
	.file	"<stdin>"
	.text
	.type	same, %function
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	ldr	x3, [x1, -16]
	mov	x8, x0
	mov	x4, x1
	mov	x9, x2
	tbnz	x3, 0, .L7
	ldr	x0, [x3, 8]
	cmp	x0, 1
	bne	.L7
	ldr	x1, [x1, -8]
	tbnz	x1, 0, .L7
	ldr	x0, [x1, 8]
	cmp	x0, 1
	b.ne	.L7
.L19:
	ldr	x0, [x1, 24]
	add	x5, x1, 32
	ldr	x10, [x3, 24]
	add	x6, x3, 32
	mov	x7, 0
	cmp	x0, x10
	cset	w0, eq
	cbz	w0, .L17
	cmp	x10, x7
	bne	.L18
.L17:
	mov	x1, x4
	sbfiz	x3, x0, 1, 32
	orr	x3, x3, 1
	mov	x2, x9
	mov	x0, x8
	str	x3, [x1], 8
	b	.L_JIT_CONTINUE
.L18:
	stp	x29, x30, [sp, -16]!
	mov	x29, sp
.L10:
	ldr	x1, [x5, x7, lsl 3]
	ldr	x0, [x6, x7, lsl 3]
	add	x7, x7, 1
	bl	same
	cbz	w0, .L9
	cmp	x10, x7
	bne	.L10
.L9:
	mov	x1, x4
	sbfiz	x3, x0, 1, 32
	orr	x3, x3, 1
	mov	x2, x9
	mov	x0, x8
	str	x3, [x1], 8
	ldp	x29, x30, [sp], 16
	b	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
.L7:
	mov	x2, x9
	mov	x1, x4
	mov	x0, x8
	b	_JIT_JUMP_TARGET
	.align	2
same:
	mov	x2, x0
	cmp	x0, x1
	beq	.L3
	and	w0, w0, 1
	tbnz	x2, 0, .L4
	ldr	x3, [x2, 8]
	cbnz	x3, .L1
	tbnz	x1, 0, .L1
	ldr	x3, [x1, 8]
	cbnz	x3, .L1
	ldr	d0, [x1, 32]
	ldr	d1, [x2, 32]
	fcmp	d1, d0
	cset	w0, eq
.L1:
	ret
.L3:
	mov	w0, 1
	b	.L1
.L4:
	mov	w0, 0
	b	.L1
	.size	same, .-same
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
