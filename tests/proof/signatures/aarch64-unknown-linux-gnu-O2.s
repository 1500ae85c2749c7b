	.file	"structs.c"
	.text
	.globl	in_place
	.p2align	2
	.type	in_place,@function
in_place:
	sxtw	x10, w1
	mov	w9, #7
	stp	x10, x9, [x8, #8]
	ldr	x9, [x0]
	str	x9, [x8]
	ret
.Lfunc_end0:
	.size	in_place, .Lfunc_end0-in_place

	.globl	copied
	.p2align	2
	.type	copied,@function
copied:
	add	x9, x0, #5
	cmp	w1, #0
	mov	w10, #2
	csinc	x9, x9, xzr, ne
	str	x10, [x8, #16]
	stp	x0, x9, [x8]
	ret
.Lfunc_end1:
	.size	copied, .Lfunc_end1-copied

	.globl	padded
	.p2align	2
	.type	padded,@function
padded:
	mov	w9, #1
	str	x0, [x8, #8]
	strb	w9, [x8]
	mov	w9, #3
	strh	w1, [x8, #16]
	str	w9, [x8, #20]
	ret
.Lfunc_end2:
	.size	padded, .Lfunc_end2-padded

	.globl	partly_set
	.p2align	2
	.type	partly_set,@function
partly_set:
	mov	w9, #9
	str	x0, [x8]
	str	x9, [x8, #16]
	ret
.Lfunc_end3:
	.size	partly_set, .Lfunc_end3-partly_set

	.globl	large
	.p2align	2
	.type	large,@function
large:
	add	x9, x1, x0
	mov	w10, #3
	stp	x0, x1, [x8]
	stp	x9, x10, [x8, #16]
	eor	x9, x1, x0
	stp	x0, x9, [x8, #32]
	mov	w9, #6
	stp	x9, x1, [x8, #48]
	mov	w9, #8
	str	x9, [x8, #64]
	ret
.Lfunc_end4:
	.size	large, .Lfunc_end4-large

	.globl	pair
	.p2align	2
	.type	pair,@function
pair:
	add	w8, w0, #1
	mov	w9, w1
	orr	x0, x9, x8, lsl #32
	ret
.Lfunc_end5:
	.size	pair, .Lfunc_end5-pair

	.globl	small
	.p2align	2
	.type	small,@function
small:
	mov	w8, #5
	orr	w0, w8, w0, lsl #16
	ret
.Lfunc_end6:
	.size	small, .Lfunc_end6-small

	.globl	floats
	.p2align	2
	.type	floats,@function
floats:
	fmov	w8, s1
	add	w9, w0, #2
	fmov	w1, s0
	orr	x0, x8, x9, lsl #32
	ret
.Lfunc_end7:
	.size	floats, .Lfunc_end7-floats

	.globl	calls
	.p2align	2
	.type	calls,@function
calls:
	sub	sp, sp, #48
	str	x19, [sp, #32]
	mov	x19, x0
	mov	w8, w1
	str	x0, [sp, #8]
	add	x0, x0, #1
	add	w1, w1, #2
	mov	w2, #3
	mov	x3, x19
	mov	w4, #5
	mov	x5, x19
	mov	w6, #7
	mov	x7, x19
	stp	x29, x30, [sp, #16]
	add	x29, sp, #16
	str	w8, [sp]
	bl	many
	ldp	x29, x30, [sp, #16]
	add	x0, x0, x19
	ldr	x19, [sp, #32]
	add	sp, sp, #48
	ret
.Lfunc_end8:
	.size	calls, .Lfunc_end8-calls

	.globl	tail_calls
	.p2align	2
	.type	tail_calls,@function
tail_calls:
	mov	w8, w0
	add	w0, w1, #1
	mov	w1, w8
	b	twice
.Lfunc_end9:
	.size	tail_calls, .Lfunc_end9-tail_calls

	.globl	leaves
	.p2align	2
	.type	leaves,@function
leaves:
	ldr	x9, [x0]
	cbz	x9, .LBB10_2
	add	x1, x1, #1
	b	_JIT_CONTINUE
.LBB10_2:
	mov	w9, #1
	stp	x1, xzr, [x8]
	str	x9, [x8, #16]
	ret
.Lfunc_end10:
	.size	leaves, .Lfunc_end10-leaves

	.hidden	helper
	.globl	helper
	.p2align	2
	.type	helper,@function
helper:
	mov	w8, #4
	eor	w9, w0, #0x6
	orr	x0, x8, x9, lsl #32
	ret
.Lfunc_end11:
	.size	helper, .Lfunc_end11-helper

	.globl	uses_helper
	.p2align	2
	.type	uses_helper,@function
uses_helper:
	stp	x29, x30, [sp, #-32]!
	str	x19, [sp, #16]
	mov	w19, w0
	add	w0, w0, #1
	mov	x29, sp
	bl	helper
	add	x0, x19, x0, lsr #32
	ldr	x19, [sp, #16]
	ldp	x29, x30, [sp], #32
	ret
.Lfunc_end12:
	.size	uses_helper, .Lfunc_end12-uses_helper

	.section	".note.GNU-stack","",@progbits
