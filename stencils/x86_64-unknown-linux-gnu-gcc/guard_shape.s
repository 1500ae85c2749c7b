	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
_JIT_ENTRY:
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	movq	16(%rdi,%rax,8), %rax
	testb	$1, %al
	jne	.L2
	movabsq	$_JIT_OPERAND0_32, %rcx
	cmpl	%ecx, 16(%rax)
	je	.L3
.L2:
	jmp	_JIT_JUMP_TARGET
.L3:
	jmp	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
