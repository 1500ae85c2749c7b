	.arch armv8-a
	.file	"forms.c"
	.text
	.align	2
	.global	op_remainder
	.type	op_remainder, %function
op_remainder:
	udiv	x4, x0, x1
	msub	x0, x4, x1, x0
	b	_JIT_CONTINUE
	.size	op_remainder, .-op_remainder
	.align	2
	.global	op_negate
	.type	op_negate, %function
op_negate:
	fneg	d2, d0
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_negate, .-op_negate
	.align	2
	.global	op_negate_product
	.type	op_negate_product, %function
op_negate_product:
	fnmul	d2, d0, d0
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_negate_product, .-op_negate_product
	.align	2
	.global	op_magnitude
	.type	op_magnitude, %function
op_magnitude:
	fabs	d2, d0
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_magnitude, .-op_magnitude
	.align	2
	.global	op_negative
	.type	op_negative, %function
op_negative:
	fabs	d2, d0
	fmov	x4, d2
	fmov	d2, x4
	fneg	d2, d2
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_negative, .-op_negative
	.align	2
	.global	op_copy_sign
	.type	op_copy_sign, %function
op_copy_sign:
	mov	x4, -9223372036854775808
	fmov	d2, x4
	bsl	v2.8b, v1.8b, v0.8b
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_sign, .-op_copy_sign
	.align	2
	.global	op_copy_sign_by_xor
	.type	op_copy_sign_by_xor, %function
op_copy_sign_by_xor:
	mov	x4, -9223372036854775808
	fmov	d2, x4
	bsl	v2.8b, v1.8b, v0.8b
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_sign_by_xor, .-op_copy_sign_by_xor
	.align	2
	.global	op_copy_single_sign
	.type	op_copy_single_sign, %function
op_copy_single_sign:
	fcvt	s2, d0
	fcvt	s3, d1
	movi	v4.2s, 0x80, lsl 24
	bit	v2.8b, v3.8b, v4.8b
	str	s2, [x3]
	b	_JIT_CONTINUE
	.size	op_copy_single_sign, .-op_copy_single_sign
	.align	2
	.global	op_diamond
	.type	op_diamond, %function
op_diamond:
	cmp	x0, x1
	csel	x0, x0, x2, cs
	b	_JIT_CONTINUE
	.size	op_diamond, .-op_diamond
	.align	2
	.global	op_shift_count
	.type	op_shift_count, %function
op_shift_count:
	lsl	x0, x0, x1
	b	_JIT_CONTINUE
	.size	op_shift_count, .-op_shift_count
	.align	2
	.global	op_narrow
	.type	op_narrow, %function
op_narrow:
	add	w0, w0, w0, lsl 1
	add	w0, w0, w1
	b	_JIT_CONTINUE
	.size	op_narrow, .-op_narrow
	.align	2
	.global	op_narrow_product
	.type	op_narrow_product, %function
op_narrow_product:
	mul	w0, w0, w1
	b	_JIT_CONTINUE
	.size	op_narrow_product, .-op_narrow_product
	.align	2
	.global	op_narrow_signed
	.type	op_narrow_signed, %function
op_narrow_signed:
	asr	w0, w0, 3
	sxtw	x0, w0
	b	_JIT_CONTINUE
	.size	op_narrow_signed, .-op_narrow_signed
	.align	2
	.global	op_narrow_comparison
	.type	op_narrow_comparison, %function
op_narrow_comparison:
	cmp	w0, w1
	blt	.L17
	b	_JIT_CONTINUE
.L17:
	b	_JIT_JUMP_TARGET
	.size	op_narrow_comparison, .-op_narrow_comparison
	.align	2
	.global	op_commuted
	.type	op_commuted, %function
op_commuted:
	madd	x0, x1, x2, x0
	b	_JIT_CONTINUE
	.size	op_commuted, .-op_commuted
	.align	2
	.global	op_mirrored
	.type	op_mirrored, %function
op_mirrored:
	cmp	x0, x1
	bcc	.L21
	b	_JIT_CONTINUE
.L21:
	b	_JIT_JUMP_TARGET
	.size	op_mirrored, .-op_mirrored
	.align	2
	.global	op_multiply
	.type	op_multiply, %function
op_multiply:
	add	x0, x0, x0, lsl 1
	lsl	x4, x0, 4
	sub	x0, x4, x0
	b	_JIT_CONTINUE
	.size	op_multiply, .-op_multiply
	.align	2
	.global	op_symbol_offset
	.type	op_symbol_offset, %function
op_symbol_offset:
	adrp	x0, table
	add	x0, x0, :lo12:table
	ldr	x0, [x0, x1, lsl 3]
	b	_JIT_CONTINUE
	.size	op_symbol_offset, .-op_symbol_offset
	.align	2
	.global	op_pool
	.type	op_pool, %function
op_pool:
	adrp	x4, .LC0
	ldr	d2, [x4, #:lo12:.LC0]
	fdiv	d2, d0, d2
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_pool, .-op_pool
	.align	2
	.global	op_pool_mask
	.type	op_pool_mask, %function
op_pool_mask:
	fabs	d2, d0
	str	d2, [x3]
	b	_JIT_CONTINUE
	.size	op_pool_mask, .-op_pool_mask
	.align	2
	.global	op_stored_immediate
	.type	op_stored_immediate, %function
op_stored_immediate:
	str	xzr, [x3]
	b	_JIT_CONTINUE
	.size	op_stored_immediate, .-op_stored_immediate
	.align	2
	.global	op_spilled
	.type	op_spilled, %function
op_spilled:
	add	x0, x0, x1
	mul	x0, x0, x2
	b	_JIT_CONTINUE
	.size	op_spilled, .-op_spilled
	.align	2
	.global	op_same_in_each_arm
	.type	op_same_in_each_arm, %function
op_same_in_each_arm:
	add	x4, x3, 16
	b	.L31
.L34:
	str	x0, [x3]
.L30:
	ldr	x5, [x4, 8]!
	cmp	x5, x2
	beq	.L33
.L31:
	ldr	x5, [x4]
	cbnz	x5, .L34
	str	x1, [x3, 8]
	b	.L30
.L33:
	b	_JIT_CONTINUE
	.size	op_same_in_each_arm, .-op_same_in_each_arm
	.align	2
	.global	op_sibling
	.type	op_sibling, %function
op_sibling:
	mov	x4, x0
	mov	x0, x2
.L36:
	ldr	x5, [x3, x4, lsl 3]
	and	x5, x1, x5
	eor	x4, x4, x5
	cmp	x4, x0
	bne	.L36
	mov	x2, x0
	b	_JIT_CONTINUE
	.size	op_sibling, .-op_sibling
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	-1717986918
	.word	1069128089
	.section	.note.GNU-stack,"",@progbits
