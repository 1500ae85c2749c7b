	.file	"levels.c"
	.text
	.globl	op_times_10
	.p2align	2
	.type	op_times_10,@function
op_times_10:
	add	x8, x0, x0, lsl #2
	lsl	x0, x8, #1
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_times_10, .Lfunc_end0-op_times_10

	.globl	op_times_45
	.p2align	2
	.type	op_times_45,@function
op_times_45:
	mov	w8, #45
	mul	w0, w0, w8
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_times_45, .Lfunc_end1-op_times_45

	.globl	op_times_minus_7
	.p2align	2
	.type	op_times_minus_7,@function
op_times_minus_7:
	sub	x0, x0, x0, lsl #3
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_times_minus_7, .Lfunc_end2-op_times_minus_7

	.globl	op_polynomial
	.p2align	2
	.type	op_polynomial,@function
op_polynomial:
	add	x8, x0, x0, lsl #1
	mov	x9, #7
	add	x8, x8, x1
	madd	x0, x8, x0, x9
	b	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_polynomial, .Lfunc_end3-op_polynomial

	.globl	op_remainder
	.p2align	2
	.type	op_remainder,@function
op_remainder:
	udiv	x8, x0, x1
	msub	x0, x8, x1, x0
	b	_JIT_CONTINUE
.Lfunc_end4:
	.size	op_remainder, .Lfunc_end4-op_remainder

	.globl	op_remainder_signed
	.p2align	2
	.type	op_remainder_signed,@function
op_remainder_signed:
	sdiv	w8, w0, w1
	msub	w8, w8, w1, w0
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_remainder_signed, .Lfunc_end5-op_remainder_signed

	.globl	op_quotient_and_remainder
	.p2align	2
	.type	op_quotient_and_remainder,@function
op_quotient_and_remainder:
	udiv	x8, x0, x1
	msub	x9, x8, x1, x0
	add	x0, x9, x8
	b	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_quotient_and_remainder, .Lfunc_end6-op_quotient_and_remainder

	.globl	op_divide_by_10
	.p2align	2
	.type	op_divide_by_10,@function
op_divide_by_10:
	mov	w8, #52429
	movk	w8, #52428, lsl #16
	umull	x8, w0, w8
	lsr	x0, x8, #35
	b	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_divide_by_10, .Lfunc_end7-op_divide_by_10

	.globl	op_divide_by_7
	.p2align	2
	.type	op_divide_by_7,@function
op_divide_by_7:
	mov	x8, #9363
	movk	x8, #37449, lsl #16
	movk	x8, #18724, lsl #32
	movk	x8, #9362, lsl #48
	umulh	x8, x0, x8
	sub	x9, x0, x8
	add	x8, x8, x9, lsr #1
	lsr	x0, x8, #2
	b	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_divide_by_7, .Lfunc_end8-op_divide_by_7

	.globl	op_divide_signed_by_3
	.p2align	2
	.type	op_divide_signed_by_3,@function
op_divide_signed_by_3:
	mov	w8, #21846
	movk	w8, #21845, lsl #16
	smull	x8, w0, w8
	lsr	x9, x8, #32
	add	x8, x9, x8, lsr #63
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end9:
	.size	op_divide_signed_by_3, .Lfunc_end9-op_divide_signed_by_3

	.globl	op_divide_signed_by_8
	.p2align	2
	.type	op_divide_signed_by_8,@function
op_divide_signed_by_8:
	add	x8, x0, #7
	cmp	x0, #0
	csel	x8, x8, x0, mi
	asr	x0, x8, #3
	b	_JIT_CONTINUE
.Lfunc_end10:
	.size	op_divide_signed_by_8, .Lfunc_end10-op_divide_signed_by_8

	.globl	op_remainder_by_16
	.p2align	2
	.type	op_remainder_by_16,@function
op_remainder_by_16:
	negs	w8, w0
	and	w9, w0, #0xf
	and	w8, w8, #0xf
	csneg	w8, w9, w8, mi
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end11:
	.size	op_remainder_by_16, .Lfunc_end11-op_remainder_by_16

	.globl	op_remainder_by_100
	.p2align	2
	.type	op_remainder_by_100,@function
op_remainder_by_100:
	mov	x9, #62915
	lsr	x8, x0, #2
	movk	x9, #23592, lsl #16
	movk	x9, #49807, lsl #32
	movk	x9, #10485, lsl #48
	umulh	x8, x8, x9
	mov	w9, #100
	lsr	x8, x8, #2
	msub	x0, x8, x9, x0
	b	_JIT_CONTINUE
.Lfunc_end12:
	.size	op_remainder_by_100, .Lfunc_end12-op_remainder_by_100

	.globl	op_negate
	.p2align	2
	.type	op_negate,@function
op_negate:
	fneg	d0, d0
	b	_JIT_CONTINUE
.Lfunc_end13:
	.size	op_negate, .Lfunc_end13-op_negate

	.globl	op_magnitude
	.p2align	2
	.type	op_magnitude,@function
op_magnitude:
	fabs	d0, d0
	b	_JIT_CONTINUE
.Lfunc_end14:
	.size	op_magnitude, .Lfunc_end14-op_magnitude

	.globl	op_copy_sign
	.p2align	2
	.type	op_copy_sign,@function
op_copy_sign:
	movi	v2.2d, #0xffffffffffffffff
	fneg	v2.2d, v2.2d
	bif	v0.16b, v1.16b, v2.16b
	b	_JIT_CONTINUE
.Lfunc_end15:
	.size	op_copy_sign, .Lfunc_end15-op_copy_sign

	.globl	op_scale
	.p2align	2
	.type	op_scale,@function
op_scale:
	fmov	d2, #1.50000000
	fmadd	d0, d0, d2, d1
	b	_JIT_CONTINUE
.Lfunc_end16:
	.size	op_scale, .Lfunc_end16-op_scale

	.globl	op_float_guard
	.p2align	2
	.type	op_float_guard,@function
op_float_guard:
	fcmp	d0, d1
	b.pl	.LBB17_2
	b	_JIT_CONTINUE
.LBB17_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end17:
	.size	op_float_guard, .Lfunc_end17-op_float_guard

	.globl	op_absolute
	.p2align	2
	.type	op_absolute,@function
op_absolute:
	cmp	x0, #0
	cneg	x0, x0, mi
	b	_JIT_CONTINUE
.Lfunc_end18:
	.size	op_absolute, .Lfunc_end18-op_absolute

	.globl	op_minimum
	.p2align	2
	.type	op_minimum,@function
op_minimum:
	cmp	x0, x1
	csel	x0, x0, x1, lo
	b	_JIT_CONTINUE
.Lfunc_end19:
	.size	op_minimum, .Lfunc_end19-op_minimum

	.globl	op_clamp
	.p2align	2
	.type	op_clamp,@function
op_clamp:
	cmn	x0, #5
	mov	x8, #-5
	mov	w9, #100
	csel	x8, x0, x8, gt
	cmp	x8, #100
	csel	x0, x8, x9, lt
	b	_JIT_CONTINUE
.Lfunc_end20:
	.size	op_clamp, .Lfunc_end20-op_clamp

	.globl	op_sign
	.p2align	2
	.type	op_sign,@function
op_sign:
	cmp	x0, #0
	cset	w8, ne
	orr	x0, x8, x0, asr #63
	b	_JIT_CONTINUE
.Lfunc_end21:
	.size	op_sign, .Lfunc_end21-op_sign

	.globl	op_choose
	.p2align	2
	.type	op_choose,@function
op_choose:
	mov	x8, #3
	eor	x9, x1, x0
	tst	x2, #0x1
	madd	x8, x1, x0, x8
	csel	x0, x9, x8, eq
	b	_JIT_CONTINUE
.Lfunc_end22:
	.size	op_choose, .Lfunc_end22-op_choose

	.globl	op_choose_constant
	.p2align	2
	.type	op_choose_constant,@function
op_choose_constant:
	cmp	x0, x1
	mov	w8, #7
	csinv	x0, x8, xzr, eq
	b	_JIT_CONTINUE
.Lfunc_end23:
	.size	op_choose_constant, .Lfunc_end23-op_choose_constant

	.globl	op_saturate
	.p2align	2
	.type	op_saturate,@function
op_saturate:
	adds	x8, x0, x1
	csinv	x0, x8, xzr, lo
	b	_JIT_CONTINUE
.Lfunc_end24:
	.size	op_saturate, .Lfunc_end24-op_saturate

	.globl	op_shift
	.p2align	2
	.type	op_shift,@function
op_shift:
	lsl	x0, x0, x1
	b	_JIT_CONTINUE
.Lfunc_end25:
	.size	op_shift, .Lfunc_end25-op_shift

	.globl	op_shift_narrow
	.p2align	2
	.type	op_shift_narrow,@function
op_shift_narrow:
	lsr	w0, w0, w1
	b	_JIT_CONTINUE
.Lfunc_end26:
	.size	op_shift_narrow, .Lfunc_end26-op_shift_narrow

	.globl	op_rotate
	.p2align	2
	.type	op_rotate,@function
op_rotate:
	neg	w8, w1
	ror	x0, x0, x8
	b	_JIT_CONTINUE
.Lfunc_end27:
	.size	op_rotate, .Lfunc_end27-op_rotate

	.globl	op_field
	.p2align	2
	.type	op_field,@function
op_field:
	ubfx	x0, x0, #13, #7
	b	_JIT_CONTINUE
.Lfunc_end28:
	.size	op_field, .Lfunc_end28-op_field

	.globl	op_field_signed
	.p2align	2
	.type	op_field_signed,@function
op_field_signed:
	sbfx	x0, x0, #32, #12
	b	_JIT_CONTINUE
.Lfunc_end29:
	.size	op_field_signed, .Lfunc_end29-op_field_signed

	.globl	op_insert
	.p2align	2
	.type	op_insert,@function
op_insert:
	bfi	x0, x1, #8, #8
	b	_JIT_CONTINUE
.Lfunc_end30:
	.size	op_insert, .Lfunc_end30-op_insert

	.globl	op_set_bit
	.p2align	2
	.type	op_set_bit,@function
op_set_bit:
	mov	w8, #1
	lsl	x8, x8, x1
	orr	x0, x8, x0
	b	_JIT_CONTINUE
.Lfunc_end31:
	.size	op_set_bit, .Lfunc_end31-op_set_bit

	.globl	op_test_bit
	.p2align	2
	.type	op_test_bit,@function
op_test_bit:
	tbnz	x0, #40, .LBB32_2
	b	_JIT_CONTINUE
.LBB32_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end32:
	.size	op_test_bit, .Lfunc_end32-op_test_bit

	.globl	op_test_bits
	.p2align	2
	.type	op_test_bits,@function
op_test_bits:
	and	x8, x0, #0x300
	cmp	x8, #256
	b.ne	.LBB33_2
	b	_JIT_JUMP_TARGET
.LBB33_2:
	b	_JIT_CONTINUE
.Lfunc_end33:
	.size	op_test_bits, .Lfunc_end33-op_test_bits

	.globl	op_byte_sum
	.p2align	2
	.type	op_byte_sum,@function
op_byte_sum:
	add	w8, w1, w0
	and	x8, x8, #0xff
	add	x0, x8, w2, uxtb
	b	_JIT_CONTINUE
.Lfunc_end34:
	.size	op_byte_sum, .Lfunc_end34-op_byte_sum

	.globl	op_short_product
	.p2align	2
	.type	op_short_product,@function
op_short_product:
	sxth	x8, w0
	sxth	x9, w1
	smull	x0, w9, w8
	b	_JIT_CONTINUE
.Lfunc_end35:
	.size	op_short_product, .Lfunc_end35-op_short_product

	.globl	op_extend
	.p2align	2
	.type	op_extend,@function
op_extend:
	sub	w8, w0, w1
	sxtb	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end36:
	.size	op_extend, .Lfunc_end36-op_extend

	.globl	op_swap_halves
	.p2align	2
	.type	op_swap_halves,@function
op_swap_halves:
	rev	w8, w0
	lsr	w0, w8, #16
	b	_JIT_CONTINUE
.Lfunc_end37:
	.size	op_swap_halves, .Lfunc_end37-op_swap_halves

	.globl	op_lowest_bit
	.p2align	2
	.type	op_lowest_bit,@function
op_lowest_bit:
	neg	x8, x0
	and	x0, x0, x8
	b	_JIT_CONTINUE
.Lfunc_end38:
	.size	op_lowest_bit, .Lfunc_end38-op_lowest_bit

	.globl	op_power_of_two
	.p2align	2
	.type	op_power_of_two,@function
op_power_of_two:
	sub	x8, x0, #1
	tst	x0, x8
	cset	w8, eq
	cmp	x0, #0
	csel	x0, xzr, x8, eq
	b	_JIT_CONTINUE
.Lfunc_end39:
	.size	op_power_of_two, .Lfunc_end39-op_power_of_two

	.globl	op_average
	.p2align	2
	.type	op_average,@function
op_average:
	eor	x8, x1, x0
	and	x9, x1, x0
	add	x0, x9, x8, lsr #1
	b	_JIT_CONTINUE
.Lfunc_end40:
	.size	op_average, .Lfunc_end40-op_average

	.globl	op_hash
	.p2align	2
	.type	op_hash,@function
op_hash:
	mov	x9, #36045
	eor	x8, x0, x0, lsr #33
	movk	x9, #60757, lsl #16
	movk	x9, #45015, lsl #32
	movk	x9, #65361, lsl #48
	mul	x8, x8, x9
	eor	x0, x8, x8, lsr #29
	b	_JIT_CONTINUE
.Lfunc_end41:
	.size	op_hash, .Lfunc_end41-op_hash

	.globl	op_in_range
	.p2align	2
	.type	op_in_range,@function
op_in_range:
	sub	x8, x0, #100
	cmn	x8, #91
	b.hi	.LBB42_2
	b	_JIT_JUMP_TARGET
.LBB42_2:
	b	_JIT_CONTINUE
.Lfunc_end42:
	.size	op_in_range, .Lfunc_end42-op_in_range

	.globl	op_either
	.p2align	2
	.type	op_either,@function
op_either:
	cbz	x0, .LBB43_3
	cmp	x1, x2
	b.hi	.LBB43_3
	b	_JIT_CONTINUE
.LBB43_3:
	b	_JIT_JUMP_TARGET
.Lfunc_end43:
	.size	op_either, .Lfunc_end43-op_either

	.globl	op_both
	.p2align	2
	.type	op_both,@function
op_both:
	cmp	w0, #3
	b.lt	.LBB44_3
	cmn	w1, #2
	b.gt	.LBB44_3
	b	_JIT_JUMP_TARGET
.LBB44_3:
	add	x0, x0, #1
	b	_JIT_CONTINUE
.Lfunc_end44:
	.size	op_both, .Lfunc_end44-op_both

	.globl	op_add_checked
	.p2align	2
	.type	op_add_checked,@function
op_add_checked:
	adds	x8, x0, x1
	b.vc	.LBB45_2
	b	_JIT_JUMP_TARGET
.LBB45_2:
	mov	x0, x8
	b	_JIT_CONTINUE
.Lfunc_end45:
	.size	op_add_checked, .Lfunc_end45-op_add_checked

	.globl	op_cases
	.p2align	2
	.type	op_cases,@function
op_cases:
	cmp	x0, #9
	b.eq	.LBB46_5
	cmp	x0, #5
	mov	x4, x2
	b.eq	.LBB46_4
	cmp	x0, #1
	mov	x4, x0
	b.ne	.LBB46_4
	mov	x4, x1
.LBB46_4:
	mov	x0, x4
	b	_JIT_CONTINUE
.LBB46_5:
	b	_JIT_JUMP_TARGET
.Lfunc_end46:
	.size	op_cases, .Lfunc_end46-op_cases

	.globl	op_index
	.p2align	2
	.type	op_index,@function
op_index:
	add	x8, x3, x1, lsl #3
	ldr	x9, [x3, x2, lsl #3]
	ldr	x8, [x8, #16]
	add	x0, x9, x8
	b	_JIT_CONTINUE
.Lfunc_end47:
	.size	op_index, .Lfunc_end47-op_index

	.globl	op_store_constants
	.p2align	2
	.type	op_store_constants,@function
op_store_constants:
	mov	x8, #-1
	stp	xzr, x8, [x3]
	mov	w8, #5
	str	x8, [x3, #24]
	b	_JIT_CONTINUE
.Lfunc_end48:
	.size	op_store_constants, .Lfunc_end48-op_store_constants

	.globl	op_store_bytes
	.p2align	2
	.type	op_store_bytes,@function
op_store_bytes:
	mov	w8, #1
	strb	w8, [x3, x1]
	str	wzr, [x3, x2, lsl #2]
	b	_JIT_CONTINUE
.Lfunc_end49:
	.size	op_store_bytes, .Lfunc_end49-op_store_bytes

	.globl	op_increment
	.p2align	2
	.type	op_increment,@function
op_increment:
	ldr	x8, [x3, #8]
	add	x0, x8, #1
	str	x0, [x3, #8]
	b	_JIT_CONTINUE
.Lfunc_end50:
	.size	op_increment, .Lfunc_end50-op_increment

	.globl	op_set_flag
	.p2align	2
	.type	op_set_flag,@function
op_set_flag:
	ldr	x8, [x3]
	orr	x8, x8, #0x100
	str	x8, [x3]
	b	_JIT_CONTINUE
.Lfunc_end51:
	.size	op_set_flag, .Lfunc_end51-op_set_flag

	.globl	op_swap
	.p2align	2
	.type	op_swap,@function
op_swap:
	ldp	x9, x8, [x3]
	stp	x8, x9, [x3]
	b	_JIT_CONTINUE
.Lfunc_end52:
	.size	op_swap, .Lfunc_end52-op_swap

	.globl	op_copy
	.p2align	2
	.type	op_copy,@function
op_copy:
	ldp	x8, x9, [x3]
	stp	x8, x9, [x3, #32]
	b	_JIT_CONTINUE
.Lfunc_end53:
	.size	op_copy, .Lfunc_end53-op_copy

	.globl	op_load_if
	.p2align	2
	.type	op_load_if,@function
op_load_if:
	cbz	x1, .LBB54_2
	ldr	x0, [x3]
.LBB54_2:
	b	_JIT_CONTINUE
.Lfunc_end54:
	.size	op_load_if, .Lfunc_end54-op_load_if

	.globl	op_count_down
	.p2align	2
	.type	op_count_down,@function
op_count_down:
	ldr	w8, [x3]
	subs	w8, w8, #1
	str	w8, [x3]
	b.eq	.LBB55_2
	b	_JIT_CONTINUE
.LBB55_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end55:
	.size	op_count_down, .Lfunc_end55-op_count_down

	.globl	op_sum
	.p2align	2
	.type	op_sum,@function
op_sum:
	cbz	x1, .LBB56_3
	mov	x8, x3
	mov	x9, x1
.LBB56_2:
	ldr	x10, [x8], #8
	subs	x9, x9, #1
	add	x0, x10, x0
	b.ne	.LBB56_2
.LBB56_3:
	b	_JIT_CONTINUE
.Lfunc_end56:
	.size	op_sum, .Lfunc_end56-op_sum

	.globl	op_fill
	.p2align	2
	.type	op_fill,@function
op_fill:
	cbz	x1, .LBB57_3
	mov	x8, x0
	mov	x9, x3
	mov	x10, x1
.LBB57_2:
	subs	x10, x10, #1
	str	x8, [x9], #8
	add	x8, x8, #1
	b.ne	.LBB57_2
.LBB57_3:
	b	_JIT_CONTINUE
.Lfunc_end57:
	.size	op_fill, .Lfunc_end57-op_fill

	.globl	op_find
	.p2align	2
	.type	op_find,@function
op_find:
	mov	x0, xzr
	cbz	x1, .LBB58_4
.LBB58_1:
	ldr	x8, [x3, x0, lsl #3]
	cmp	x8, x2
	b.eq	.LBB58_4
	add	x0, x0, #1
	cmp	x1, x0
	b.ne	.LBB58_1
	mov	x0, x1
.LBB58_4:
	b	_JIT_CONTINUE
.Lfunc_end58:
	.size	op_find, .Lfunc_end58-op_find

	.globl	op_length
	.p2align	2
	.type	op_length,@function
op_length:
	mov	x8, xzr
.LBB59_1:
	ldrb	w9, [x3, x8]
	add	x8, x8, #1
	cbnz	w9, .LBB59_1
	sub	x0, x8, #1
	b	_JIT_CONTINUE
.Lfunc_end59:
	.size	op_length, .Lfunc_end59-op_length

	.globl	op_walk
	.p2align	2
	.type	op_walk,@function
op_walk:
	cbz	x3, .LBB60_3
	mov	x8, x3
.LBB60_2:
	ldr	x8, [x8]
	add	x0, x0, #1
	cbnz	x8, .LBB60_2
.LBB60_3:
	b	_JIT_CONTINUE
.Lfunc_end60:
	.size	op_walk, .Lfunc_end60-op_walk

	.globl	op_count_bits
	.p2align	2
	.type	op_count_bits,@function
op_count_bits:
	fmov	d2, x1
	cnt	v2.8b, v2.8b
	addv	b2, v2.8b
	fmov	x0, d2
	b	_JIT_CONTINUE
.Lfunc_end61:
	.size	op_count_bits, .Lfunc_end61-op_count_bits

	.globl	op_gcd
	.p2align	2
	.type	op_gcd,@function
op_gcd:
	cbz	x1, .LBB62_4
	mov	x9, x1
.LBB62_2:
	mov	x8, x9
	udiv	x9, x0, x9
	msub	x9, x9, x8, x0
	mov	x0, x8
	cbnz	x9, .LBB62_2
	mov	x0, x8
.LBB62_4:
	b	_JIT_CONTINUE
.Lfunc_end62:
	.size	op_gcd, .Lfunc_end62-op_gcd

	.globl	op_power
	.p2align	2
	.type	op_power,@function
op_power:
	cbz	x1, .LBB63_4
	mov	x8, x0
	mov	w0, #1
	mov	x9, x1
.LBB63_2:
	tst	x9, #0x1
	lsr	x9, x9, #1
	csinc	x10, x8, xzr, ne
	mul	x8, x8, x8
	mul	x0, x10, x0
	cbnz	x9, .LBB63_2
	b	_JIT_CONTINUE
.LBB63_4:
	mov	w0, #1
	b	_JIT_CONTINUE
.Lfunc_end63:
	.size	op_power, .Lfunc_end63-op_power

	.section	".note.GNU-stack","",@progbits
