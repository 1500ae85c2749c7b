	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	_in_place
	.p2align	2
_in_place:
	mov	w9, #7
	str	x9, [x8, #16]
	ldr	x9, [x0]
	sxtw	x10, w1
	stp	x9, x10, [x8]
	ret

	.globl	_copied
	.p2align	2
_copied:
	add	x9, x0, #5
	cmp	w1, #0
	csinc	x9, x9, xzr, ne
	stp	x0, x9, [x8]
	mov	w9, #2
	str	x9, [x8, #16]
	ret

	.globl	_padded
	.p2align	2
_padded:
	mov	w9, #1
	strb	w9, [x8]
	str	x0, [x8, #8]
	strh	w1, [x8, #16]
	mov	w9, #3
	str	w9, [x8, #20]
	ret

	.globl	_partly_set
	.p2align	2
_partly_set:
	str	x0, [x8]
	mov	w9, #9
	str	x9, [x8, #16]
	ret

	.globl	_large
	.p2align	2
_large:
	stp	x0, x1, [x8]
	add	x9, x1, x0
	eor	x10, x1, x0
	mov	w11, #3
	stp	x9, x11, [x8, #16]
	stp	x0, x10, [x8, #32]
	mov	w9, #6
	stp	x9, x1, [x8, #48]
	mov	w9, #8
	str	x9, [x8, #64]
	ret

	.globl	_pair
	.p2align	2
_pair:
	add	w8, w0, #1
	mov	w9, w1
	orr	x0, x9, x8, lsl #32
	ret

	.globl	_small
	.p2align	2
_small:
	mov	w8, #5
	orr	w0, w8, w0, lsl #16
	ret

	.globl	_floats
	.p2align	2
_floats:
	add	w8, w0, #2
	fmov	w9, s1
	fmov	w1, s0
	orr	x0, x9, x8, lsl #32
	ret

	.globl	_calls
	.p2align	2
_calls:
	sub	sp, sp, #48
	stp	x20, x19, [sp, #16]
	stp	x29, x30, [sp, #32]
	add	x29, sp, #32
	mov	x19, x0
	str	x0, [sp, #8]
	str	w1, [sp]
	add	x0, x0, #1
	add	w1, w1, #2
	mov	w2, #3
	mov	x3, x19
	mov	w4, #5
	mov	x5, x19
	mov	w6, #7
	mov	x7, x19
	bl	_many
	add	x0, x0, x19
	ldp	x29, x30, [sp, #32]
	ldp	x20, x19, [sp, #16]
	add	sp, sp, #48
	ret

	.globl	_tail_calls
	.p2align	2
_tail_calls:
	mov	x8, x0
	add	w0, w1, #1
	mov	x1, x8
	b	_twice

	.globl	_leaves
	.p2align	2
_leaves:
	ldr	x9, [x0]
	cbz	x9, LBB10_2
	add	x1, x1, #1
	b	__JIT_CONTINUE
LBB10_2:
	stp	x1, xzr, [x8]
	mov	w9, #1
	str	x9, [x8, #16]
	ret

	.private_extern	_helper
	.globl	_helper
	.p2align	2
_helper:
	eor	w8, w0, #0x6
	mov	w9, #4
	orr	x0, x9, x8, lsl #32
	ret

	.globl	_uses_helper
	.p2align	2
_uses_helper:
	stp	x20, x19, [sp, #-32]!
	stp	x29, x30, [sp, #16]
	add	x29, sp, #16
	mov	x19, x0
	add	w0, w0, #1
	bl	_helper
	add	x0, x19, x0, lsr #32
	ldp	x29, x30, [sp, #16]
	ldp	x20, x19, [sp], #32
	ret

.subsections_via_symbols
