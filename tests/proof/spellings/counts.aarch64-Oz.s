	.file	"counts.c"
	.text
	.globl	op_int_index
	.p2align	2
	.type	op_int_index,@function
op_int_index:
	bic	w8, w1, w1, asr #31
	mov	x9, xzr
	ubfiz	x8, x8, #2, #32
.LBB0_1:
	cmp	x8, x9
	b.eq	.LBB0_3
	ldrsw	x10, [x3, x9]
	add	x9, x9, #4
	add	x0, x0, x10
	b	.LBB0_1
.LBB0_3:
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_int_index, .Lfunc_end0-op_int_index

	.globl	op_unsigned_index
	.p2align	2
	.type	op_unsigned_index,@function
op_unsigned_index:
	ubfiz	x8, x1, #3, #32
	mov	x9, xzr
.LBB1_1:
	cmp	x8, x9
	b.eq	.LBB1_3
	str	x2, [x3, x9]
	add	x9, x9, #8
	b	.LBB1_1
.LBB1_3:
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_unsigned_index, .Lfunc_end1-op_unsigned_index

	.globl	op_long_index
	.p2align	2
	.type	op_long_index,@function
op_long_index:
	bic	x8, x1, x1, asr #63
	mov	x9, xzr
.LBB2_1:
	cmp	x8, x9
	b.eq	.LBB2_3
	ldr	x10, [x3, x9, lsl #3]
	add	x10, x10, x2
	str	x10, [x3, x9, lsl #3]
	add	x9, x9, #1
	b	.LBB2_1
.LBB2_3:
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_long_index, .Lfunc_end2-op_long_index

	.globl	op_downwards
	.p2align	2
	.type	op_downwards,@function
op_downwards:
	mov	w8, w1
.LBB3_1:
	cmp	w8, #0
	b.le	.LBB3_3
	add	x9, x0, x0, lsl #1
	sub	w8, w8, #1
	add	x0, x9, #1
	b	.LBB3_1
.LBB3_3:
	b	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_downwards, .Lfunc_end3-op_downwards

	.globl	op_from_one
	.p2align	2
	.type	op_from_one,@function
op_from_one:
	mov	x8, xzr
.LBB4_1:
	add	x9, x8, #1
	cmp	x9, x1
	b.hs	.LBB4_4
	add	x8, x3, x8, lsl #3
	ldp	x10, x8, [x8]
	cmp	x10, x8
	mov	x8, x9
	b.ls	.LBB4_1
	b	_JIT_JUMP_TARGET
.LBB4_4:
	b	_JIT_CONTINUE
.Lfunc_end4:
	.size	op_from_one, .Lfunc_end4-op_from_one

	.globl	op_eight_times
	.p2align	2
	.type	op_eight_times,@function
op_eight_times:
	mov	w9, #33568
	mov	w8, #8
	movk	w9, #60856, lsl #16
	cbz	w8, .LBB5_2
.LBB5_1:
	sbfx	w10, w0, #0, #1
	sub	w8, w8, #1
	and	w10, w10, w9
	eor	w0, w10, w0, lsr #1
	cbnz	w8, .LBB5_1
.LBB5_2:
	mov	w0, w0
	b	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_eight_times, .Lfunc_end5-op_eight_times

	.globl	op_two_divisions
	.p2align	2
	.type	op_two_divisions,@function
op_two_divisions:
	mov	w8, #3
	mov	w9, #7
	sdiv	w8, w1, w8
	sdiv	w9, w0, w9
	add	w8, w8, w8, lsl #1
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
	mov	w8, #10
	and	w9, w0, #0xffff
	udiv	w0, w9, w8
	b	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_short_quotient, .Lfunc_end7-op_short_quotient

	.globl	op_half
	.p2align	2
	.type	op_half,@function
op_half:
	mov	w8, #2
	sdiv	w8, w0, w8
	sxtw	x0, w8
	b	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_half, .Lfunc_end8-op_half

	.section	".note.GNU-stack","",@progbits
