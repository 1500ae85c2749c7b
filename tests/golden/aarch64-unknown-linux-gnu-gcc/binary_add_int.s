	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	ldp	x4, x5, [x1, -16]
	mov	x3, x1
	and	x7, x4, x5
	tbz	x7, #0, .L_JIT_BLOCK_0
.L2:
	sub	x5, x5, #1
	adds	x4, x4, x5
	b.vc	.L_JIT_BLOCK_1
# JIT: COLD ####################################################################
.L4:
	mov	x3, 3
	str	x3, [x2, 8]
	b	_JIT_ERROR_TARGET
.L_JIT_BLOCK_0:
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_1:
	str	x4, [x3, -16]
	sub	x1, x1, #8
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
