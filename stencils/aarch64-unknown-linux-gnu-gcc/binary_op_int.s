	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
_JIT_ENTRY:
	ldp	x3, x4, [x1, -16]
	and	x5, x3, x4
	tbnz	x5, 0, .L2
.L16:
	b	_JIT_JUMP_TARGET
.L2:
	adrp	x5, :got:_JIT_OPARG_16
	ldr	x5, [x5, :got_lo12:_JIT_OPARG_16]
	asr	x3, x3, 1
	asr	x4, x4, 1
	and	w6, w5, 65535
	cmp	w6, 8
	bhi	.L3
	adrp	x5, .L5
	add	x5, x5, :lo12:.L5
	ldrb	w5, [x5,w6,uxtw]
	adr	x6, .Lrtx5
	add	x5, x6, w5, sxtb #2
	br	x5
.Lrtx5:
	.section	.rodata
	.align	0
	.align	2
.L5:
	.byte	(.L13 - .Lrtx5) / 4
	.byte	(.L12 - .Lrtx5) / 4
	.byte	(.L11 - .Lrtx5) / 4
	.byte	(.L10 - .Lrtx5) / 4
	.byte	(.L9 - .Lrtx5) / 4
	.byte	(.L8 - .Lrtx5) / 4
	.byte	(.L7 - .Lrtx5) / 4
	.byte	(.L6 - .Lrtx5) / 4
	.byte	(.L4 - .Lrtx5) / 4
	.text
.L13:
	add	x3, x3, x4
.L14:
	lsl	x3, x3, 1
	sub	x1, x1, #8
	orr	x3, x3, 1
	str	x3, [x1, -8]
	b	_JIT_CONTINUE
.L12:
	sub	x3, x3, x4
	b	.L14
.L11:
	mul	x3, x3, x4
	b	.L14
.L10:
	cbnz	x4, .L15
	mov	x3, 3
	str	x3, [x2, 8]
	b	_JIT_ERROR_TARGET
.L15:
	udiv	x3, x3, x4
	b	.L14
.L9:
	and	x3, x4, x3
	b	.L14
.L8:
	orr	x3, x4, x3
	b	.L14
.L7:
	eor	x3, x4, x3
	b	.L14
.L6:
	cmp	x4, 63
	bhi	.L16
	lsl	x3, x3, x4
	b	.L14
.L4:
	cmp	x3, x4
	csel	x3, x3, x4, ls
	b	.L14
.L3:
	stp	x29, x30, [sp, -16]!
	and	x0, x5, 65535
	mov	x29, sp
	bl	vm_fatal
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
