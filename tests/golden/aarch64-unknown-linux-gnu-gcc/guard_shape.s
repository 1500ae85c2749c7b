	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x3, 0
	mov	x4, x0
	mov	x5, x1
	mov	x6, x2
	add	x3, x3, 2
	ldr	x3, [x0, x3, lsl 3]
	tbnz	x3, 0, .L2
	ldr	x3, [x3, 16]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x7, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x7, 0, lsl #16
	cmp	w7, w3
	beq	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
.L2:
	mov	x2, x6
	mov	x1, x5
	mov	x0, x4
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
