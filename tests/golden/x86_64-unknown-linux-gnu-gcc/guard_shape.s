	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	movq	16(%rdi,%rax,8), %rax
	testb	$1, %al
	jne	_JIT_JUMP_TARGET
	movabsq	$_JIT_OPERAND0_32, %rcx
	cmpl	%ecx, 16(%rax)
	jne	_JIT_JUMP_TARGET
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
