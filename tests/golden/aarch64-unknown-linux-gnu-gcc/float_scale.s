	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	ldr	x3, [x1, -8]
	mov	x5, x0
	mov	x4, x1
	mov	x6, x2
	tbnz	x3, 0, .L2
	ldr	x7, [x3, 8]
	cbnz	x7, .L2
	ldr	d0, [x3, 32]
	mov	x7, 149533581377536
	movk	x7, 0x4076, lsl 48
	fmov	d2, x7
	fabs	d1, d0
	fcmpe	d1, d2
	bls	.L3
# JIT: COLD ####################################################################
.L2:
	mov	x2, x6
	mov	x1, x4
	mov	x0, x5
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L3:
	adrp	x4, .LC0
	ldr	d1, [x4, #:lo12:.LC0]
	fmul	d0, d0, d1
	str	d0, [x3, 32]
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	-1571644103
	.word	1066524486
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
