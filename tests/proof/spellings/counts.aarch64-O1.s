	.file	"counts.c"
	.text
	.globl	op_int_index
	.p2align	2
	.type	op_int_index,@function
op_int_index:
	cmp	w1, #1
	b.lt	.LBB0_3
	and	x8, x1, #0x7fffffff
	mov	x9, x3
.LBB0_2:
	ldrsw	x10, [x9], #4
	subs	x8, x8, #1
	add	x0, x0, x10
	b.ne	.LBB0_2
.LBB0_3:
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_int_index, .Lfunc_end0-op_int_index

	.globl	op_unsigned_index
	.p2align	2
	.type	op_unsigned_index,@function
op_unsigned_index:
	cbz	w1, .LBB1_3
	mov	w8, w1
	mov	x9, x3
.LBB1_2:
	subs	x8, x8, #1
	str	x2, [x9], #8
	b.ne	.LBB1_2
.LBB1_3:
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_unsigned_index, .Lfunc_end1-op_unsigned_index

	.globl	op_long_index
	.p2align	2
	.type	op_long_index,@function
op_long_index:
	cmp	x1, #1
	b.lt	.LBB2_3
	mov	x8, x3
	mov	x9, x1
.LBB2_2:
	ldr	x10, [x8]
	subs	x9, x9, #1
	add	x10, x10, x2
	str	x10, [x8], #8
	b.ne	.LBB2_2
.LBB2_3:
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_long_index, .Lfunc_end2-op_long_index

	.globl	op_downwards
	.p2align	2
	.type	op_downwards,@function
op_downwards:
	cmp	w1, #1
	b.lt	.LBB3_3
	add	w8, w1, #1
.LBB3_2:
	add	x9, x0, x0, lsl #1
	sub	w8, w8, #1
	cmp	w8, #1
	add	x0, x9, #1
	b.gt	.LBB3_2
.LBB3_3:
	b	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_downwards, .Lfunc_end3-op_downwards

	.globl	op_from_one
	.p2align	2
	.type	op_from_one,@function
op_from_one:
	cmp	x1, #2
	b.lo	.LBB4_4
	mov	x8, xzr
	sub	x9, x1, #1
.LBB4_2:
	add	x10, x3, x8, lsl #3
	ldp	x11, x10, [x10]
	cmp	x11, x10
	b.hi	.LBB4_5
	add	x8, x8, #1
	cmp	x9, x8
	b.ne	.LBB4_2
.LBB4_4:
	b	_JIT_CONTINUE
.LBB4_5:
	b	_JIT_JUMP_TARGET
.Lfunc_end4:
	.size	op_from_one, .Lfunc_end4-op_from_one

	.globl	op_eight_times
	.p2align	2
	.type	op_eight_times,@function
op_eight_times:
	mov	w9, #33568
	mov	w8, #8
	movk	w9, #60856, lsl #16
.LBB5_1:
	sbfx	w10, w0, #0, #1
	subs	w8, w8, #1
	and	w10, w10, w9
	eor	w0, w10, w0, lsr #1
	b.ne	.LBB5_1
	b	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_eight_times, .Lfunc_end5-op_eight_times

	.globl	op_two_divisions
	.p2align	2
	.type	op_two_divisions,@function
op_two_divisions:
	mov	w8, #21846
	mov	w9, #9363
	movk	w8, #21845, lsl #16
	movk	w9, #37449, lsl #16
	smull	x8, w1, w8
	smull	x9, w0, w9
	lsr	x10, x8, #32
	add	x9, x0, x9, lsr #32
	add	x8, x10, x8, lsr #63
	asr	w10, w9, #2
	add	w8, w8, w8, lsl #1
	add	w9, w10, w9, lsr #31
	sub	w8, w1, w8
	add	w8, w8, w9
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_two_divisions, .Lfunc_end6-op_two_divisions

	.globl	op_short_quotient
	.p2align	2
	.type	op_short_quotient,@function
op_short_quotient:
	mov	w8, #39322
	and	w9, w0, #0xfffe
	movk	w8, #6553, lsl #16
	umull	x8, w9, w8
	lsr	x0, x8, #32
	b	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_short_quotient, .Lfunc_end7-op_short_quotient

	.globl	op_half
	.p2align	2
	.type	op_half,@function
op_half:
	add	w8, w0, w0, lsr #31
	sbfx	x0, x8, #1, #31
	b	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_half, .Lfunc_end8-op_half

	.section	".note.GNU-stack","",@progbits
