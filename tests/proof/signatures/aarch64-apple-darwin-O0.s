	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	_in_place
	.p2align	2
_in_place:
	sub	sp, sp, #16
	mov	x9, x8
	str	x0, [sp, #8]
	str	w1, [sp, #4]
	ldrsw	x8, [sp, #4]
	str	x8, [x9, #16]
	ldrsw	x8, [sp, #4]
	str	x8, [x9, #8]
	mov	x8, #7
	str	x8, [x9, #16]
	ldr	x8, [sp, #8]
	ldr	x8, [x8]
	str	x8, [x9]
	add	sp, sp, #16
	ret

	.globl	_copied
	.p2align	2
_copied:
	sub	sp, sp, #48
	str	x8, [sp]
	str	x0, [sp, #40]
	str	w1, [sp, #36]
	ldr	x8, [sp, #40]
	str	x8, [sp, #8]
	mov	x8, #1
	str	x8, [sp, #16]
	mov	x8, #2
	str	x8, [sp, #24]
	ldr	w8, [sp, #36]
	cbz	w8, LBB1_2
	b	LBB1_1
LBB1_1:
	ldr	x8, [sp, #40]
	add	x8, x8, #5
	str	x8, [sp, #16]
	b	LBB1_2
LBB1_2:
	b	LBB1_3
LBB1_3:
	ldr	x9, [sp]
	ldur	q0, [sp, #8]
	str	q0, [x9]
	ldr	x8, [sp, #24]
	str	x8, [x9, #16]
	b	LBB1_4
LBB1_4:
	add	sp, sp, #48
	ret

	.globl	_padded
	.p2align	2
_padded:
	sub	sp, sp, #48
	str	x8, [sp]
	str	x0, [sp, #40]
	str	w1, [sp, #36]
	mov	w8, #1
	strb	w8, [sp, #8]
	ldr	x8, [sp, #40]
	str	x8, [sp, #16]
	ldr	w8, [sp, #36]
	strh	w8, [sp, #24]
	mov	w8, #3
	str	w8, [sp, #28]
	b	LBB2_1
LBB2_1:
	ldr	x9, [sp]
	ldur	q0, [sp, #8]
	str	q0, [x9]
	ldr	x8, [sp, #24]
	str	x8, [x9, #16]
	b	LBB2_2
LBB2_2:
	add	sp, sp, #48
	ret

	.globl	_partly_set
	.p2align	2
_partly_set:
	sub	sp, sp, #48
	str	x8, [sp, #8]
	str	x0, [sp, #40]
	ldr	x8, [sp, #40]
	str	x8, [sp, #16]
	mov	x8, #9
	str	x8, [sp, #32]
	b	LBB3_1
LBB3_1:
	ldr	x9, [sp, #8]
	ldr	q0, [sp, #16]
	str	q0, [x9]
	ldr	x8, [sp, #32]
	str	x8, [x9, #16]
	b	LBB3_2
LBB3_2:
	add	sp, sp, #48
	ret

	.globl	_large
	.p2align	2
_large:
	sub	sp, sp, #112
	stp	x29, x30, [sp, #96]
	add	x29, sp, #96
	str	x8, [sp]
	stur	x0, [x29, #-8]
	stur	x1, [x29, #-16]
	ldur	x8, [x29, #-8]
	str	x8, [sp, #8]
	ldur	x8, [x29, #-16]
	str	x8, [sp, #16]
	ldur	x8, [x29, #-8]
	ldur	x9, [x29, #-16]
	add	x8, x8, x9
	str	x8, [sp, #24]
	mov	x8, #3
	str	x8, [sp, #32]
	ldur	x8, [x29, #-8]
	str	x8, [sp, #40]
	ldur	x8, [x29, #-8]
	ldur	x9, [x29, #-16]
	eor	x8, x8, x9
	str	x8, [sp, #48]
	mov	x8, #6
	str	x8, [sp, #56]
	ldur	x8, [x29, #-16]
	str	x8, [sp, #64]
	mov	x8, #8
	str	x8, [sp, #72]
	b	LBB4_1
LBB4_1:
	ldr	x0, [sp]
	add	x1, sp, #8
	mov	x2, #72
	bl	_memcpy
	b	LBB4_2
LBB4_2:
	ldp	x29, x30, [sp, #96]
	add	sp, sp, #112
	ret

	.globl	_pair
	.p2align	2
_pair:
	sub	sp, sp, #32
	str	w0, [sp, #20]
	str	w1, [sp, #16]
	ldr	w8, [sp, #16]
	str	w8, [sp, #8]
	ldr	w8, [sp, #20]
	add	w8, w8, #1
	str	w8, [sp, #12]
	b	LBB5_1
LBB5_1:
	ldr	x8, [sp, #8]
	str	x8, [sp, #24]
	b	LBB5_2
LBB5_2:
	ldr	x0, [sp, #24]
	add	sp, sp, #32
	ret

	.globl	_small
	.p2align	2
_small:
	sub	sp, sp, #16
	str	w0, [sp, #8]
	mov	w8, #5
	strb	w8, [sp, #4]
	ldr	w8, [sp, #8]
	strh	w8, [sp, #6]
	b	LBB6_1
LBB6_1:
	ldr	w8, [sp, #4]
	str	w8, [sp, #12]
	b	LBB6_2
LBB6_2:
	ldr	w0, [sp, #12]
	add	sp, sp, #16
	ret

	.globl	_floats
	.p2align	2
_floats:
	sub	sp, sp, #64
	str	s0, [sp, #44]
	str	w0, [sp, #40]
	str	s1, [sp, #36]
	ldr	s0, [sp, #36]
	str	s0, [sp, #24]
	ldr	w8, [sp, #40]
	add	w8, w8, #2
	str	w8, [sp, #28]
	ldr	s0, [sp, #44]
	str	s0, [sp, #32]
	b	LBB7_1
LBB7_1:
	ldr	x8, [sp, #24]
	str	x8, [sp, #48]
	ldr	w8, [sp, #32]
	str	w8, [sp, #56]
	b	LBB7_2
LBB7_2:
	ldr	x8, [sp, #48]
	str	x8, [sp, #8]
	ldr	w8, [sp, #56]
	str	w8, [sp, #16]
	ldr	x0, [sp, #8]
	ldr	x1, [sp, #16]
	add	sp, sp, #64
	ret

	.globl	_calls
	.p2align	2
_calls:
	sub	sp, sp, #48
	stp	x29, x30, [sp, #32]
	add	x29, sp, #32
	stur	x0, [x29, #-8]
	stur	w1, [x29, #-12]
	ldur	x8, [x29, #-8]
	add	x0, x8, #1
	ldur	w8, [x29, #-12]
	add	w1, w8, #2
	ldur	x3, [x29, #-8]
	ldur	x5, [x29, #-8]
	ldur	x7, [x29, #-8]
	ldur	w10, [x29, #-12]
	ldur	x8, [x29, #-8]
	mov	x9, sp
	str	w10, [x9]
	str	x8, [x9, #8]
	mov	x2, #3
	mov	x4, #5
	mov	x6, #7
	bl	_many
	ldur	x8, [x29, #-8]
	add	x0, x0, x8
	ldp	x29, x30, [sp, #32]
	add	sp, sp, #48
	ret

	.globl	_tail_calls
	.p2align	2
_tail_calls:
	sub	sp, sp, #16
	str	w0, [sp, #12]
	str	w1, [sp, #8]
	ldr	w8, [sp, #8]
	add	w0, w8, #1
	ldr	w1, [sp, #12]
	add	sp, sp, #16
	b	_twice

	.globl	_leaves
	.p2align	2
_leaves:
	sub	sp, sp, #80
	str	x8, [sp, #8]
	str	x0, [sp, #72]
	str	x1, [sp, #64]
	ldr	x8, [sp, #72]
	ldr	x8, [x8]
	cbz	x8, LBB10_2
	b	LBB10_1
LBB10_1:
	ldr	x8, [sp, #8]
	ldr	x0, [sp, #72]
	ldr	x9, [sp, #64]
	add	x1, x9, #1
	add	sp, sp, #80
	b	__JIT_CONTINUE
LBB10_2:
	ldr	x8, [sp, #64]
	str	x8, [sp, #16]
	str	xzr, [sp, #24]
	mov	x8, #1
	str	x8, [sp, #32]
	b	LBB10_3
LBB10_3:
	ldr	x9, [sp, #8]
	ldr	q0, [sp, #16]
	str	q0, [x9]
	ldr	x8, [sp, #32]
	str	x8, [x9, #16]
	b	LBB10_4
LBB10_4:
	add	sp, sp, #80
	ret

	.private_extern	_helper
	.globl	_helper
	.p2align	2
_helper:
	sub	sp, sp, #32
	str	w0, [sp, #20]
	mov	w8, #4
	str	w8, [sp, #12]
	ldr	w8, [sp, #20]
	eor	w8, w8, #0x6
	str	w8, [sp, #16]
	b	LBB11_1
LBB11_1:
	ldur	x8, [sp, #12]
	str	x8, [sp, #24]
	b	LBB11_2
LBB11_2:
	ldr	x0, [sp, #24]
	add	sp, sp, #32
	ret

	.globl	_uses_helper
	.p2align	2
_uses_helper:
	sub	sp, sp, #32
	stp	x29, x30, [sp, #16]
	add	x29, sp, #16
	stur	w0, [x29, #-4]
	ldur	w8, [x29, #-4]
	add	w0, w8, #1
	bl	_helper
	stur	x0, [sp, #4]
	ldr	w8, [sp, #8]
	ldur	w9, [x29, #-4]
	add	w0, w8, w9
	ldp	x29, x30, [sp, #16]
	add	sp, sp, #32
	ret

.subsections_via_symbols
