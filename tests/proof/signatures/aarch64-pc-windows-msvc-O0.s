	.def	"@feat.00";
	.scl	3;
	.type	0;
	.endef
	.globl	"@feat.00"
"@feat.00" = 0
	.file	"structs.c"
	.def	in_place;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	in_place
	.p2align	2
in_place:
	sub	sp, sp, #16
	mov	x9, x8
	str	w1, [sp, #12]
	str	x0, [sp]
	ldrsw	x8, [sp, #12]
	str	x8, [x9, #16]
	ldrsw	x8, [sp, #12]
	str	x8, [x9, #8]
	mov	x8, #7
	str	x8, [x9, #16]
	ldr	x8, [sp]
	ldr	x8, [x8]
	str	x8, [x9]
	add	sp, sp, #16
	ret

	.def	copied;
	.scl	2;
	.type	32;
	.endef
	.globl	copied
	.p2align	2
copied:
	sub	sp, sp, #48
	str	x8, [sp]
	str	w1, [sp, #44]
	str	x0, [sp, #32]
	ldr	x8, [sp, #32]
	str	x8, [sp, #8]
	mov	x8, #1
	str	x8, [sp, #16]
	mov	x8, #2
	str	x8, [sp, #24]
	ldr	w8, [sp, #44]
	cbz	w8, .LBB1_2
	b	.LBB1_1
.LBB1_1:
	ldr	x8, [sp, #32]
	add	x8, x8, #5
	str	x8, [sp, #16]
	b	.LBB1_2
.LBB1_2:
	b	.LBB1_3
.LBB1_3:
	ldr	x9, [sp]
	ldur	q0, [sp, #8]
	str	q0, [x9]
	ldr	x8, [sp, #24]
	str	x8, [x9, #16]
	b	.LBB1_4
.LBB1_4:
	add	sp, sp, #48
	ret

	.def	padded;
	.scl	2;
	.type	32;
	.endef
	.globl	padded
	.p2align	2
padded:
	sub	sp, sp, #48
	str	x8, [sp]
	str	w1, [sp, #44]
	str	x0, [sp, #32]
	mov	w8, #1
	strb	w8, [sp, #8]
	ldr	x8, [sp, #32]
	str	x8, [sp, #16]
	ldr	w8, [sp, #44]
	strh	w8, [sp, #24]
	mov	w8, #3
	str	w8, [sp, #28]
	b	.LBB2_1
.LBB2_1:
	ldr	x9, [sp]
	ldur	q0, [sp, #8]
	str	q0, [x9]
	ldr	x8, [sp, #24]
	str	x8, [x9, #16]
	b	.LBB2_2
.LBB2_2:
	add	sp, sp, #48
	ret

	.def	partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	partly_set
	.p2align	2
partly_set:
	sub	sp, sp, #48
	str	x8, [sp, #8]
	str	x0, [sp, #40]
	ldr	x8, [sp, #40]
	str	x8, [sp, #16]
	mov	x8, #9
	str	x8, [sp, #32]
	b	.LBB3_1
.LBB3_1:
	ldr	x9, [sp, #8]
	ldr	q0, [sp, #16]
	str	q0, [x9]
	ldr	x8, [sp, #32]
	str	x8, [x9, #16]
	b	.LBB3_2
.LBB3_2:
	add	sp, sp, #48
	ret

	.def	large;
	.scl	2;
	.type	32;
	.endef
	.globl	large
	.p2align	2
large:
	sub	sp, sp, #112
	str	x30, [sp, #96]
	str	x8, [sp]
	str	x1, [sp, #88]
	str	x0, [sp, #80]
	ldr	x8, [sp, #80]
	str	x8, [sp, #8]
	ldr	x8, [sp, #88]
	str	x8, [sp, #16]
	ldr	x8, [sp, #80]
	ldr	x9, [sp, #88]
	add	x8, x8, x9
	str	x8, [sp, #24]
	mov	x8, #3
	str	x8, [sp, #32]
	ldr	x8, [sp, #80]
	str	x8, [sp, #40]
	ldr	x8, [sp, #80]
	ldr	x9, [sp, #88]
	eor	x8, x8, x9
	str	x8, [sp, #48]
	mov	x8, #6
	str	x8, [sp, #56]
	ldr	x8, [sp, #88]
	str	x8, [sp, #64]
	mov	x8, #8
	str	x8, [sp, #72]
	b	.LBB4_1
.LBB4_1:
	ldr	x0, [sp]
	add	x1, sp, #8
	mov	x2, #72
	bl	memcpy
	b	.LBB4_2
.LBB4_2:
	ldr	x30, [sp, #96]
	add	sp, sp, #112
	ret

	.def	pair;
	.scl	2;
	.type	32;
	.endef
	.globl	pair
	.p2align	2
pair:
	sub	sp, sp, #32
	str	w1, [sp, #20]
	str	w0, [sp, #16]
	ldr	w8, [sp, #20]
	str	w8, [sp, #8]
	ldr	w8, [sp, #16]
	add	w8, w8, #1
	str	w8, [sp, #12]
	b	.LBB5_1
.LBB5_1:
	ldr	x8, [sp, #8]
	str	x8, [sp, #24]
	b	.LBB5_2
.LBB5_2:
	ldr	x0, [sp, #24]
	add	sp, sp, #32
	ret

	.def	small;
	.scl	2;
	.type	32;
	.endef
	.globl	small
	.p2align	2
small:
	sub	sp, sp, #16
	str	w0, [sp, #8]
	mov	w8, #5
	strb	w8, [sp, #4]
	ldr	w8, [sp, #8]
	strh	w8, [sp, #6]
	b	.LBB6_1
.LBB6_1:
	ldr	w8, [sp, #4]
	str	w8, [sp, #12]
	b	.LBB6_2
.LBB6_2:
	ldr	w0, [sp, #12]
	add	sp, sp, #16
	ret

	.def	floats;
	.scl	2;
	.type	32;
	.endef
	.globl	floats
	.p2align	2
floats:
	sub	sp, sp, #64
	str	s1, [sp, #44]
	str	w0, [sp, #40]
	str	s0, [sp, #36]
	ldr	s0, [sp, #44]
	str	s0, [sp, #24]
	ldr	w8, [sp, #40]
	add	w8, w8, #2
	str	w8, [sp, #28]
	ldr	s0, [sp, #36]
	str	s0, [sp, #32]
	b	.LBB7_1
.LBB7_1:
	ldr	x8, [sp, #24]
	str	x8, [sp, #48]
	ldr	w8, [sp, #32]
	str	w8, [sp, #56]
	b	.LBB7_2
.LBB7_2:
	ldr	x8, [sp, #48]
	str	x8, [sp, #8]
	ldr	w8, [sp, #56]
	str	w8, [sp, #16]
	ldr	x0, [sp, #8]
	ldr	x1, [sp, #16]
	add	sp, sp, #64
	ret

	.def	calls;
	.scl	2;
	.type	32;
	.endef
	.globl	calls
	.p2align	2
calls:
	sub	sp, sp, #48
	str	x30, [sp, #32]
	str	w1, [sp, #28]
	str	x0, [sp, #16]
	ldr	x8, [sp, #16]
	ldr	w10, [sp, #28]
	ldr	x7, [sp, #16]
	ldr	x5, [sp, #16]
	ldr	x3, [sp, #16]
	ldr	w9, [sp, #28]
	add	w1, w9, #2
	ldr	x9, [sp, #16]
	add	x0, x9, #1
	mov	x9, sp
	str	w10, [x9]
	str	x8, [x9, #8]
	mov	x2, #3
	mov	x4, #5
	mov	x6, #7
	bl	many
	ldr	x8, [sp, #16]
	add	x0, x0, x8
	ldr	x30, [sp, #32]
	add	sp, sp, #48
	ret

	.def	tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	tail_calls
	.p2align	2
tail_calls:
	sub	sp, sp, #16
	str	w1, [sp, #12]
	str	w0, [sp, #8]
	ldr	w1, [sp, #8]
	ldr	w8, [sp, #12]
	add	w0, w8, #1
	add	sp, sp, #16
	b	twice

	.def	leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	leaves
	.p2align	2
leaves:
	sub	sp, sp, #80
	str	x8, [sp, #8]
	str	x1, [sp, #72]
	str	x0, [sp, #64]
	ldr	x8, [sp, #64]
	ldr	x8, [x8]
	cbz	x8, .LBB10_2
	b	.LBB10_1
.LBB10_1:
	ldr	x8, [sp, #8]
	ldr	x9, [sp, #72]
	add	x1, x9, #1
	ldr	x0, [sp, #64]
	add	sp, sp, #80
	b	_JIT_CONTINUE
.LBB10_2:
	ldr	x8, [sp, #72]
	str	x8, [sp, #16]
	str	xzr, [sp, #24]
	mov	x8, #1
	str	x8, [sp, #32]
	b	.LBB10_3
.LBB10_3:
	ldr	x9, [sp, #8]
	ldr	q0, [sp, #16]
	str	q0, [x9]
	ldr	x8, [sp, #32]
	str	x8, [x9, #16]
	b	.LBB10_4
.LBB10_4:
	add	sp, sp, #80
	ret

	.def	helper;
	.scl	2;
	.type	32;
	.endef
	.globl	helper
	.p2align	2
helper:
	sub	sp, sp, #32
	str	w0, [sp, #20]
	mov	w8, #4
	str	w8, [sp, #12]
	ldr	w8, [sp, #20]
	eor	w8, w8, #0x6
	str	w8, [sp, #16]
	b	.LBB11_1
.LBB11_1:
	ldur	x8, [sp, #12]
	str	x8, [sp, #24]
	b	.LBB11_2
.LBB11_2:
	ldr	x0, [sp, #24]
	add	sp, sp, #32
	ret

	.def	uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	uses_helper
	.p2align	2
uses_helper:
	sub	sp, sp, #32
	str	x30, [sp, #16]
	str	w0, [sp, #12]
	ldr	w8, [sp, #12]
	add	w0, w8, #1
	bl	helper
	stur	x0, [sp, #4]
	ldr	w8, [sp, #8]
	ldr	w9, [sp, #12]
	add	w0, w8, w9
	ldr	x30, [sp, #16]
	add	sp, sp, #32
	ret

	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.word	4
	.word	241
	.word	.Ltmp1-.Ltmp0
.Ltmp0:
	.hword	.Ltmp3-.Ltmp2
.Ltmp2:
	.hword	4353
	.word	0
	.byte	0
	.p2align	2, 0x0
.Ltmp3:
	.hword	.Ltmp5-.Ltmp4
.Ltmp4:
	.hword	4412
	.word	16384
	.hword	246
	.hword	0
	.hword	0
	.hword	0
	.hword	0
	.hword	22018
	.hword	0
	.hword	0
	.hword	0
	.byte	0
	.p2align	2, 0x0
.Ltmp5:
.Ltmp1:
	.p2align	2, 0x0
