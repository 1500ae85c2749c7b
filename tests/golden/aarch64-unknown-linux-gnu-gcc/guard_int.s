	.arch armv8-a
	.file	"<stdin>"
	.text
	.align	2
	.global	_JIT_ENTRY
	.type	_JIT_ENTRY, %function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	ldr	x3, [x1, -8]
	tbnz	x3, #0, .L_JIT_CONTINUE
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
