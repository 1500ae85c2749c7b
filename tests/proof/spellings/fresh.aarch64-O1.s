	.file	"fresh.c"
	.text
	.globl	op_times_24_plus
	.p2align	2
	.type	op_times_24_plus,@function
op_times_24_plus:
	mov	w8, #24
	madd	x0, x0, x8, x1
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_times_24_plus, .Lfunc_end0-op_times_24_plus

	.globl	op_narrow_product
	.p2align	2
	.type	op_narrow_product,@function
op_narrow_product:
	mov	w8, #1000
	neg	w9, w2
	madd	w0, w1, w8, w9
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_narrow_product, .Lfunc_end1-op_narrow_product

	.globl	op_divide_by_1000
	.p2align	2
	.type	op_divide_by_1000,@function
op_divide_by_1000:
	mov	x8, #63439
	movk	x8, #58195, lsl #16
	movk	x8, #39845, lsl #32
	movk	x8, #8388, lsl #48
	smulh	x8, x0, x8
	asr	x9, x8, #7
	add	x0, x9, x8, lsr #63
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_divide_by_1000, .Lfunc_end2-op_divide_by_1000

	.globl	op_digit
	.p2align	2
	.type	op_digit,@function
op_digit:
	mov	w8, #52429
	mov	w9, w0
	movk	w8, #52428, lsl #16
	umull	x8, w9, w8
	mov	w9, #10
	lsr	x8, x8, #35
	msub	w8, w8, w9, w0
	orr	w0, w8, #0x30
	b	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_digit, .Lfunc_end3-op_digit

	.globl	op_wrap_index
	.p2align	2
	.type	op_wrap_index,@function
op_wrap_index:
	negs	x8, x1
	and	x9, x1, #0x7
	and	x8, x8, #0x7
	csneg	x0, x9, x8, mi
	b	_JIT_CONTINUE
.Lfunc_end4:
	.size	op_wrap_index, .Lfunc_end4-op_wrap_index

	.globl	op_round_up
	.p2align	2
	.type	op_round_up,@function
op_round_up:
	add	x8, x0, x1
	sub	x8, x8, #1
	udiv	x8, x8, x1
	mul	x0, x8, x1
	b	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_round_up, .Lfunc_end5-op_round_up

	.globl	op_align
	.p2align	2
	.type	op_align,@function
op_align:
	add	x8, x0, #15
	and	x0, x8, #0xfffffffffffffff0
	b	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_align, .Lfunc_end6-op_align

	.globl	op_distance
	.p2align	2
	.type	op_distance,@function
op_distance:
	subs	x8, x0, x1
	cneg	x0, x8, ls
	b	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_distance, .Lfunc_end7-op_distance

	.globl	op_maximum_of_3
	.p2align	2
	.type	op_maximum_of_3,@function
op_maximum_of_3:
	cmp	w0, w1
	csel	w8, w0, w1, gt
	cmp	w8, w2
	csel	w8, w8, w2, gt
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_maximum_of_3, .Lfunc_end8-op_maximum_of_3

	.globl	op_compare
	.p2align	2
	.type	op_compare,@function
op_compare:
	cmp	x0, x1
	cset	w8, hi
	csinv	w8, w8, wzr, hs
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end9:
	.size	op_compare, .Lfunc_end9-op_compare

	.globl	op_is_digit
	.p2align	2
	.type	op_is_digit,@function
op_is_digit:
	and	w8, w1, #0xfe
	sub	w8, w8, #48
	cmp	w8, #10
	cset	w0, lo
	b	_JIT_CONTINUE
.Lfunc_end10:
	.size	op_is_digit, .Lfunc_end10-op_is_digit

	.globl	op_to_upper
	.p2align	2
	.type	op_to_upper,@function
op_to_upper:
	and	w8, w0, #0xff
	sub	w9, w8, #97
	sub	w10, w8, #32
	cmp	w9, #26
	csel	w8, w10, w8, lo
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end11:
	.size	op_to_upper, .Lfunc_end11-op_to_upper

	.globl	op_is_space
	.p2align	2
	.type	op_is_space,@function
op_is_space:
	cmp	x0, #32
	b.hi	.LBB12_3
	mov	w8, #1
	mov	x9, #9728
	lsl	x8, x8, x0
	movk	x9, #1, lsl #32
	tst	x8, x9
	b.eq	.LBB12_3
	b	_JIT_JUMP_TARGET
.LBB12_3:
	b	_JIT_CONTINUE
.Lfunc_end12:
	.size	op_is_space, .Lfunc_end12-op_is_space

	.globl	op_leap_year
	.p2align	2
	.type	op_leap_year,@function
op_leap_year:
	tst	w0, #0x3
	b.eq	.LBB13_2
	mov	x0, xzr
	b	_JIT_CONTINUE
.LBB13_2:
	mov	w8, #23593
	mov	w10, #23592
	movk	w8, #49807, lsl #16
	movk	w10, #655, lsl #16
	mul	w8, w0, w8
	ror	w9, w8, #2
	cmp	w9, w10
	b.ls	.LBB13_4
	mov	w0, #1
	b	_JIT_CONTINUE
.LBB13_4:
	ror	w8, w8, #4
	mov	w9, #55051
	movk	w9, #163, lsl #16
	cmp	w8, w9
	cset	w0, lo
	b	_JIT_CONTINUE
.Lfunc_end13:
	.size	op_leap_year, .Lfunc_end13-op_leap_year

	.globl	op_zigzag
	.p2align	2
	.type	op_zigzag,@function
op_zigzag:
	lsl	x8, x0, #1
	eor	x0, x8, x0, asr #63
	b	_JIT_CONTINUE
.Lfunc_end14:
	.size	op_zigzag, .Lfunc_end14-op_zigzag

	.globl	op_gray
	.p2align	2
	.type	op_gray,@function
op_gray:
	eor	w0, w0, w0, lsr #1
	b	_JIT_CONTINUE
.Lfunc_end15:
	.size	op_gray, .Lfunc_end15-op_gray

	.globl	op_pack
	.p2align	2
	.type	op_pack,@function
op_pack:
	ubfiz	x0, x0, #16, #8
	bfi	x0, x1, #8, #8
	bfxil	x0, x2, #0, #8
	b	_JIT_CONTINUE
.Lfunc_end16:
	.size	op_pack, .Lfunc_end16-op_pack

	.globl	op_low_mask
	.p2align	2
	.type	op_low_mask,@function
op_low_mask:
	mov	x8, #-1
	lsl	x8, x8, x1
	bic	x0, x0, x8
	b	_JIT_CONTINUE
.Lfunc_end17:
	.size	op_low_mask, .Lfunc_end17-op_low_mask

	.globl	op_toggle_bit
	.p2align	2
	.type	op_toggle_bit,@function
op_toggle_bit:
	lsr	x8, x1, #3
	mov	w9, #1
	lsl	x9, x9, x1
	and	x8, x8, #0x1ffffffffffffff8
	ldr	x10, [x3, x8]
	eor	x9, x10, x9
	str	x9, [x3, x8]
	b	_JIT_CONTINUE
.Lfunc_end18:
	.size	op_toggle_bit, .Lfunc_end18-op_toggle_bit

	.globl	op_log2
	.p2align	2
	.type	op_log2,@function
op_log2:
	mov	w8, #63
	clz	x9, x1
	cmp	x1, #0
	sub	x8, x8, x9
	csel	x0, xzr, x8, eq
	b	_JIT_CONTINUE
.Lfunc_end19:
	.size	op_log2, .Lfunc_end19-op_log2

	.globl	op_tagged_add
	.p2align	2
	.type	op_tagged_add,@function
op_tagged_add:
	and	w8, w0, w1
	tbz	w8, #0, .LBB20_2
	add	x8, x0, x1
	sub	x0, x8, #1
	b	_JIT_CONTINUE
.LBB20_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end20:
	.size	op_tagged_add, .Lfunc_end20-op_tagged_add

	.globl	op_multiply_checked
	.p2align	2
	.type	op_multiply_checked,@function
op_multiply_checked:
	smull	x8, w0, w1
	cmp	x8, w8, sxtw
	b.eq	.LBB21_2
	b	_JIT_JUMP_TARGET
.LBB21_2:
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end21:
	.size	op_multiply_checked, .Lfunc_end21-op_multiply_checked

	.globl	op_bounds
	.p2align	2
	.type	op_bounds,@function
op_bounds:
	ldr	x8, [x3]
	cmp	x1, x8
	b.hs	.LBB22_2
	ldr	x8, [x3, #8]
	ldr	w0, [x8, x1, lsl #2]
	b	_JIT_CONTINUE
.LBB22_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end22:
	.size	op_bounds, .Lfunc_end22-op_bounds

	.globl	op_push
	.p2align	2
	.type	op_push,@function
op_push:
	str	x0, [x3], #8
	mov	x0, x1
	mov	x1, x2
	b	_JIT_CONTINUE
.Lfunc_end23:
	.size	op_push, .Lfunc_end23-op_push

	.globl	op_pop_two
	.p2align	2
	.type	op_pop_two,@function
op_pop_two:
	ldp	x8, x9, [x3, #-16]!
	sub	x0, x8, x9
	b	_JIT_CONTINUE
.Lfunc_end24:
	.size	op_pop_two, .Lfunc_end24-op_pop_two

	.globl	op_release
	.p2align	2
	.type	op_release,@function
op_release:
	ldr	x8, [x3]
	tbnz	w8, #31, .LBB25_2
	subs	x8, x8, #1
	str	x8, [x3]
	b.eq	.LBB25_3
.LBB25_2:
	b	_JIT_CONTINUE
.LBB25_3:
	b	_JIT_JUMP_TARGET
.Lfunc_end25:
	.size	op_release, .Lfunc_end25-op_release

	.globl	op_link
	.p2align	2
	.type	op_link,@function
op_link:
	ldr	x8, [x3]
	stp	x8, x3, [x0]
	str	x0, [x3]
	b	_JIT_CONTINUE
.Lfunc_end26:
	.size	op_link, .Lfunc_end26-op_link

	.globl	op_big_endian
	.p2align	2
	.type	op_big_endian,@function
op_big_endian:
	ldrh	w8, [x3]
	rev16	w0, w8
	b	_JIT_CONTINUE
.Lfunc_end27:
	.size	op_big_endian, .Lfunc_end27-op_big_endian

	.globl	op_lerp
	.p2align	2
	.type	op_lerp,@function
op_lerp:
	fsub	d2, d1, d0
	fmov	d3, #0.25000000
	fmadd	d0, d2, d3, d0
	b	_JIT_CONTINUE
.Lfunc_end28:
	.size	op_lerp, .Lfunc_end28-op_lerp

	.globl	op_float_maximum
	.p2align	2
	.type	op_float_maximum,@function
op_float_maximum:
	fcmp	d0, d1
	fcsel	d0, d0, d1, gt
	b	_JIT_CONTINUE
.Lfunc_end29:
	.size	op_float_maximum, .Lfunc_end29-op_float_maximum

	.globl	op_to_integer
	.p2align	2
	.type	op_to_integer,@function
op_to_integer:
	fcmp	d0, d0
	b.vs	.LBB30_2
	fcvtzs	x0, d0
	b	_JIT_CONTINUE
.LBB30_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end30:
	.size	op_to_integer, .Lfunc_end30-op_to_integer

	.globl	op_operate
	.p2align	2
	.type	op_operate,@function
op_operate:
	and	x8, x2, #0x3
	cmp	x8, #1
	b.gt	.LBB31_3
	cbnz	x8, .LBB31_4
	add	x0, x1, x0
	b	_JIT_CONTINUE
.LBB31_3:
	cmp	x8, #2
	and	x8, x1, x0
	orr	x9, x1, x0
	csel	x0, x8, x9, eq
	b	_JIT_CONTINUE
.LBB31_4:
	sub	x0, x0, x1
	b	_JIT_CONTINUE
.Lfunc_end31:
	.size	op_operate, .Lfunc_end31-op_operate

	.globl	op_largest
	.p2align	2
	.type	op_largest,@function
op_largest:
	cbz	x1, .LBB32_3
	mov	x8, x3
	mov	x9, x1
.LBB32_2:
	ldr	x10, [x8], #8
	cmp	x10, x0
	csel	x0, x10, x0, hi
	subs	x9, x9, #1
	b.ne	.LBB32_2
.LBB32_3:
	b	_JIT_CONTINUE
.Lfunc_end32:
	.size	op_largest, .Lfunc_end32-op_largest

	.globl	op_dot
	.p2align	2
	.type	op_dot,@function
op_dot:
	mov	x0, xzr
	cbz	w1, .LBB33_3
	mov	w8, w1
	mov	x9, x2
	mov	x10, x3
.LBB33_2:
	ldr	x11, [x10], #8
	subs	x8, x8, #1
	ldr	x12, [x9], #8
	madd	x0, x12, x11, x0
	b.ne	.LBB33_2
.LBB33_3:
	b	_JIT_CONTINUE
.Lfunc_end33:
	.size	op_dot, .Lfunc_end33-op_dot

	.globl	op_copy_bytes
	.p2align	2
	.type	op_copy_bytes,@function
op_copy_bytes:
	cbz	x1, .LBB34_3
	mov	x8, x2
	mov	x9, x3
	mov	x10, x1
.LBB34_2:
	ldrb	w11, [x8], #1
	subs	x10, x10, #1
	strb	w11, [x9], #1
	b.ne	.LBB34_2
.LBB34_3:
	b	_JIT_CONTINUE
.Lfunc_end34:
	.size	op_copy_bytes, .Lfunc_end34-op_copy_bytes

	.globl	op_hash_bytes
	.p2align	2
	.type	op_hash_bytes,@function
op_hash_bytes:
	ldrb	w8, [x3]
	cbz	w8, .LBB35_3
	add	x9, x3, #1
.LBB35_2:
	lsl	x10, x0, #5
	sub	x10, x10, x0
	add	x0, x10, w8, uxtw
	ldrb	w8, [x9], #1
	cbnz	w8, .LBB35_2
.LBB35_3:
	b	_JIT_CONTINUE
.Lfunc_end35:
	.size	op_hash_bytes, .Lfunc_end35-op_hash_bytes

	.globl	op_count_digits
	.p2align	2
	.type	op_count_digits,@function
op_count_digits:
	mov	x8, #-3689348814741910324
	mov	x0, xzr
	mov	x9, x1
	movk	x8, #52429
.LBB36_1:
	umulh	x10, x9, x8
	cmp	x9, #9
	add	x0, x0, #1
	lsr	x9, x10, #3
	b.hi	.LBB36_1
	b	_JIT_CONTINUE
.Lfunc_end36:
	.size	op_count_digits, .Lfunc_end36-op_count_digits

	.globl	op_fibonacci
	.p2align	2
	.type	op_fibonacci,@function
op_fibonacci:
	cbz	x1, .LBB37_4
	mov	x8, xzr
	mov	w9, #1
	mov	x10, x1
.LBB37_2:
	add	x11, x8, x9
	subs	x10, x10, #1
	mov	x0, x9
	mov	x8, x9
	mov	x9, x11
	b.ne	.LBB37_2
	b	_JIT_CONTINUE
.LBB37_4:
	mov	x0, xzr
	b	_JIT_CONTINUE
.Lfunc_end37:
	.size	op_fibonacci, .Lfunc_end37-op_fibonacci

	.globl	op_search
	.p2align	2
	.type	op_search,@function
op_search:
	mov	x0, xzr
	cbz	x1, .LBB38_3
	mov	x8, x1
.LBB38_2:
	add	x9, x8, x0
	lsr	x9, x9, #1
	ldr	x10, [x3, x9, lsl #3]
	cmp	x10, x2
	csinc	x0, x0, x9, hs
	csel	x8, x8, x9, lo
	cmp	x0, x8
	b.lo	.LBB38_2
.LBB38_3:
	b	_JIT_CONTINUE
.Lfunc_end38:
	.size	op_search, .Lfunc_end38-op_search

	.globl	op_all_equal
	.p2align	2
	.type	op_all_equal,@function
op_all_equal:
	cbz	x1, .LBB39_4
	mov	x8, xzr
.LBB39_2:
	ldr	x9, [x3, x8, lsl #3]
	ldr	x10, [x2, x8, lsl #3]
	cmp	x9, x10
	b.ne	.LBB39_5
	add	x8, x8, #1
	cmp	x1, x8
	b.ne	.LBB39_2
.LBB39_4:
	b	_JIT_CONTINUE
.LBB39_5:
	b	_JIT_JUMP_TARGET
.Lfunc_end39:
	.size	op_all_equal, .Lfunc_end39-op_all_equal

	.section	".note.GNU-stack","",@progbits
