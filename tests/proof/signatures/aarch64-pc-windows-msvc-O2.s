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
	sxtw	x10, w1
	mov	w9, #7
	stp	x10, x9, [x8, #8]
	ldr	x9, [x0]
	str	x9, [x8]
	ret

	.def	copied;
	.scl	2;
	.type	32;
	.endef
	.globl	copied
	.p2align	2
copied:
	add	x9, x0, #5
	cmp	w1, #0
	mov	w10, #2
	csinc	x9, x9, xzr, ne
	str	x10, [x8, #16]
	stp	x0, x9, [x8]
	ret

	.def	padded;
	.scl	2;
	.type	32;
	.endef
	.globl	padded
	.p2align	2
padded:
	mov	w9, #1
	str	x0, [x8, #8]
	strb	w9, [x8]
	mov	w9, #3
	strh	w1, [x8, #16]
	str	w9, [x8, #20]
	ret

	.def	partly_set;
	.scl	2;
	.type	32;
	.endef
	.globl	partly_set
	.p2align	2
partly_set:
	mov	w9, #9
	str	x0, [x8]
	str	x9, [x8, #16]
	ret

	.def	large;
	.scl	2;
	.type	32;
	.endef
	.globl	large
	.p2align	2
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

	.def	pair;
	.scl	2;
	.type	32;
	.endef
	.globl	pair
	.p2align	2
pair:
	add	w8, w0, #1
	mov	w9, w1
	orr	x0, x9, x8, lsl #32
	ret

	.def	small;
	.scl	2;
	.type	32;
	.endef
	.globl	small
	.p2align	2
small:
	mov	w8, #5
	orr	w0, w8, w0, lsl #16
	ret

	.def	floats;
	.scl	2;
	.type	32;
	.endef
	.globl	floats
	.p2align	2
floats:
	fmov	w8, s1
	add	w9, w0, #2
	fmov	w1, s0
	orr	x0, x8, x9, lsl #32
	ret

	.def	calls;
	.scl	2;
	.type	32;
	.endef
	.globl	calls
	.p2align	2
calls:
	sub	sp, sp, #32
	stp	x19, x30, [sp, #16]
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
	str	w8, [sp]
	bl	many
	add	x0, x0, x19
	ldp	x19, x30, [sp, #16]
	add	sp, sp, #32
	ret

	.def	tail_calls;
	.scl	2;
	.type	32;
	.endef
	.globl	tail_calls
	.p2align	2
tail_calls:
	mov	w8, w0
	add	w0, w1, #1
	mov	w1, w8
	b	twice

	.def	leaves;
	.scl	2;
	.type	32;
	.endef
	.globl	leaves
	.p2align	2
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

	.def	helper;
	.scl	2;
	.type	32;
	.endef
	.globl	helper
	.p2align	2
helper:
	mov	w8, #4
	eor	w9, w0, #0x6
	orr	x0, x8, x9, lsl #32
	ret

	.def	uses_helper;
	.scl	2;
	.type	32;
	.endef
	.globl	uses_helper
	.p2align	2
uses_helper:
	stp	x19, x30, [sp, #-16]!
	mov	w19, w0
	add	w0, w0, #1
	bl	helper
	add	x0, x19, x0, lsr #32
	ldp	x19, x30, [sp], #16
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
