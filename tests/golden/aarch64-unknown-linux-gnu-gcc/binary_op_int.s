	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	.section	.rodata
	.align	0
	.align	2
.L5:
	.byte	(.L18 - .Lrtx5) / 4
	.byte	(.L17 - .Lrtx5) / 4
	.byte	(.L16 - .Lrtx5) / 4
	.byte	(.L15 - .Lrtx5) / 4
	.byte	(.L14 - .Lrtx5) / 4
	.byte	(.L13 - .Lrtx5) / 4
	.byte	(.L12 - .Lrtx5) / 4
	.byte	(.L11 - .Lrtx5) / 4
	.byte	(.L10 - .Lrtx5) / 4
	.byte	(.L9 - .Lrtx5) / 4
	.byte	(.L8 - .Lrtx5) / 4
	.byte	(.L7 - .Lrtx5) / 4
	.byte	(.L6 - .Lrtx5) / 4
	.byte	(.L4 - .Lrtx5) / 4
	.text
	ldp	x3, x4, [x1, -16]
	and	x5, x3, x4
	tbnz	x5, 0, .L2
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L2:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x5, 0
	asr	x3, x3, 1
	asr	x4, x4, 1
	and	w6, w5, 65535
	cmp	w6, 13
	bhi	.L3
	adrp	x5, .L5
	add	x5, x5, :lo12:.L5
	ldrb	w5, [x5,w6,uxtw]
	adr	x6, .Lrtx5
	add	x5, x6, w5, sxtb #2
	br	x5
.Lrtx5:
.L18:
	add	x3, x3, x4
.L19:
	lsl	x3, x3, 1
	sub	x1, x1, #8
	orr	x3, x3, 1
	str	x3, [x1, -8]
	b	.L_JIT_CONTINUE
.L17:
	sub	x3, x3, x4
	b	.L19
.L16:
	mul	x3, x3, x4
	b	.L19
.L15:
	cbnz	x4, .L20
# JIT: COLD ####################################################################
	mov	x3, 4
	str	x3, [x2, 8]
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.L20:
	udiv	x3, x3, x4
	b	.L19
.L14:
	and	x3, x4, x3
	b	.L19
.L13:
	orr	x3, x4, x3
	b	.L19
.L12:
	eor	x3, x4, x3
	b	.L19
.L11:
	cmp	x4, 63
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	bhi	0
	lsl	x3, x3, x4
	b	.L19
.L10:
	cmp	x3, x4
	csel	x3, x3, x4, ls
	b	.L19
.L9:
	bic	x3, x3, x4
	b	.L19
.L8:
	lsr	x3, x3, x4
	b	.L19
.L7:
	cmp	x3, x4
	cset	x3, eq
	b	.L19
.L6:
	cmp	x4, x3
	cset	x3, gt
	b	.L19
.L4:
	add	x3, x3, x4
	lsr	x3, x3, 1
	b	.L19
# JIT: COLD ####################################################################
.L3:
	stp	x29, x30, [sp, -16]!
	and	x0, x5, 65535
	mov	x29, sp
	bl	vm_fatal
	brk	#1
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
