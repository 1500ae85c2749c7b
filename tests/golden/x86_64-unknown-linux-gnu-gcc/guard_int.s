	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	testb	$1, -8(%rsi)
	je	_JIT_JUMP_TARGET
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
