	.arch armv8-a
	.file	"forms.c"
	.text
	.align	2
	.global	op_remainder
	.type	op_remainder, %function
op_remainder:
	udiv	x4, x0, x1
	msub	x0, x1, x4, x0
	b	_JIT_CONTINUE
	.size	op_remainder, .-op_remainder
	.align	2
	.global	op_negate
	.type	op_negate, %function
op_negate:
	fmov	x4, d0
	eor	x4, x4, -9223372036854775808
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_negate, .-op_negate
	.align	2
	.global	op_negate_product
	.type	op_negate_product, %function
op_negate_product:
	fmul	d2, d0, d0
	fmov	x4, d2
	mov	x6, -9223372036854775808
	add	x4, x4, x6
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_negate_product, .-op_negate_product
	.align	2
	.global	op_magnitude
	.type	op_magnitude, %function
op_magnitude:
	fmov	x4, d0
	and	x4, x4, 9223372036854775807
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_magnitude, .-op_magnitude
	.align	2
	.global	op_negative
	.type	op_negative, %function
op_negative:
	fmov	x4, d0
	orr	x4, x4, -9223372036854775808
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_negative, .-op_negative
	.align	2
	.global	op_copy_sign
	.type	op_copy_sign, %function
op_copy_sign:
	fmov	x5, d0
	fmov	x4, d1
	bfi	x4, x5, 0, 63
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_sign, .-op_copy_sign
	.align	2
	.global	op_copy_sign_by_xor
	.type	op_copy_sign_by_xor, %function
op_copy_sign_by_xor:
	fmov	x5, d0
	fmov	x4, d1
	eor	x4, x5, x4
	and	x4, x4, -9223372036854775808
	eor	x4, x4, x5
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_sign_by_xor, .-op_copy_sign_by_xor
	.align	2
	.global	op_copy_single_sign
	.type	op_copy_single_sign, %function
op_copy_single_sign:
	fcvt	s3, d0
	fcvt	s2, d1
	fmov	w4, s2
	fmov	w5, s3
	bfi	w4, w5, 0, 31
	str	w4, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_single_sign, .-op_copy_single_sign
	.align	2
	.global	op_diamond
	.type	op_diamond, %function
op_diamond:
	cmp	x0, x1
	bcs	.L10
	mov	x0, x2
.L10:
	b	_JIT_CONTINUE
	.size	op_diamond, .-op_diamond
	.align	2
	.global	op_shift_count
	.type	op_shift_count, %function
op_shift_count:
	and	x4, x1, 63
	lsl	x0, x0, x4
	b	_JIT_CONTINUE
	.size	op_shift_count, .-op_shift_count
	.align	2
	.global	op_narrow
	.type	op_narrow, %function
op_narrow:
	add	x0, x0, x0, lsl 1
	add	x0, x0, x1
	uxtw	x0, w0
	b	_JIT_CONTINUE
	.size	op_narrow, .-op_narrow
	.align	2
	.global	op_narrow_product
	.type	op_narrow_product, %function
op_narrow_product:
	mul	x0, x0, x1
	uxtw	x0, w0
	b	_JIT_CONTINUE
	.size	op_narrow_product, .-op_narrow_product
	.align	2
	.global	op_narrow_signed
	.type	op_narrow_signed, %function
op_narrow_signed:
	sxtw	x0, w0
	asr	x0, x0, 3
	b	_JIT_CONTINUE
	.size	op_narrow_signed, .-op_narrow_signed
	.align	2
	.global	op_narrow_comparison
	.type	op_narrow_comparison, %function
op_narrow_comparison:
	sxtw	x5, w0
	sxtw	x4, w1
	cmp	x5, x4
	blt	.L17
	b	_JIT_CONTINUE
.L17:
	b	_JIT_JUMP_TARGET
	.size	op_narrow_comparison, .-op_narrow_comparison
	.align	2
	.global	op_commuted
	.type	op_commuted, %function
op_commuted:
	mov	x4, x2
	madd	x0, x4, x1, x0
	b	_JIT_CONTINUE
	.size	op_commuted, .-op_commuted
	.align	2
	.global	op_mirrored
	.type	op_mirrored, %function
op_mirrored:
	mov	x4, x1
	cmp	x4, x0
	bhi	.L21
	b	_JIT_CONTINUE
.L21:
	b	_JIT_JUMP_TARGET
	.size	op_mirrored, .-op_mirrored
	.align	2
	.global	op_multiply
	.type	op_multiply, %function
op_multiply:
	mov	w4, 45
	sxtw	x4, w4
	mul	x0, x4, x0
	b	_JIT_CONTINUE
	.size	op_multiply, .-op_multiply
	.align	2
	.global	op_symbol_offset
	.type	op_symbol_offset, %function
op_symbol_offset:
	adrp	x0, table
	add	x0, x0, :lo12:table
	add	x0, x0, x1, lsl 3
	ldr	x0, [x0]
	b	_JIT_CONTINUE
	.size	op_symbol_offset, .-op_symbol_offset
	.align	2
	.global	op_pool
	.type	op_pool, %function
op_pool:
	mov	x5, 39322
	movk	x5, 0x9999, lsl 16
	movk	x5, 0x9999, lsl 32
	movk	x5, 0x3fb9, lsl 48
	fmov	d3, x5
	fdiv	d2, d0, d3
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_pool, .-op_pool
	.align	2
	.global	op_pool_mask
	.type	op_pool_mask, %function
op_pool_mask:
	fmov	x4, d0
	lsl	x4, x4, 1
	lsr	x4, x4, 1
	str	x4, [x3]
	b	_JIT_CONTINUE
	.size	op_pool_mask, .-op_pool_mask
	.align	2
	.global	op_stored_immediate
	.type	op_stored_immediate, %function
op_stored_immediate:
	mov	x5, 0
	str	x5, [x3]
	b	_JIT_CONTINUE
	.size	op_stored_immediate, .-op_stored_immediate
	.align	2
	.global	op_spilled
	.type	op_spilled, %function
op_spilled:
	stp	x29, x30, [sp, -48]!
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	str	x21, [sp, 32]
	mov	x19, x1
	mov	x30, x2
	mov	x21, x3
	add	x20, x0, x1
	mov	x3, x21
	mov	x2, x30
	mov	x1, x19
	mul	x0, x20, x30
	ldp	x19, x20, [sp, 16]
	ldr	x21, [sp, 32]
	ldp	x29, x30, [sp], 48
	b	_JIT_CONTINUE
	.size	op_spilled, .-op_spilled
	.align	2
	.global	op_same_in_each_arm
	.type	op_same_in_each_arm, %function
op_same_in_each_arm:
	mov	x4, 2
	b	.L32
.L35:
	str	x0, [x3]
	add	x4, x4, 1
.L31:
	ldr	x5, [x3, x4, lsl 3]
	cmp	x5, x2
	beq	.L34
.L32:
	ldr	x5, [x3, x4, lsl 3]
	cbnz	x5, .L35
	add	x4, x4, 1
	str	x1, [x3, 8]
	b	.L31
.L34:
	b	_JIT_CONTINUE
	.size	op_same_in_each_arm, .-op_same_in_each_arm
	.align	2
	.global	op_sibling
	.type	op_sibling, %function
op_sibling:
	mov	x4, x0
	mov	x0, x2
	lsl	x5, x4, 3
.L37:
	ldr	x5, [x3, x5]
	and	x5, x1, x5
	eor	x4, x4, x5
	lsl	x5, x4, 3
	cmp	x4, x0
	bne	.L37
	mov	x2, x0
	b	_JIT_CONTINUE
	.size	op_sibling, .-op_sibling
	.section	.note.GNU-stack,"",@progbits
