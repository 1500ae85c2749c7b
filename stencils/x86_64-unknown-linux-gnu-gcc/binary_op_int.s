	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
_JIT_ENTRY:
	movq	-16(%rsi), %rax
	movq	-8(%rsi), %rcx
	movq	%rdx, %r8
	movq	%rax, %rdx
	andq	%rcx, %rdx
	andb	$1, %dl
	jne	.L2
.L16:
	movq	%r8, %rdx
	jmp	_JIT_JUMP_TARGET
.L2:
	movabsq	$_JIT_OPARG_16, %rdx
	sarq	%rax
	sarq	%rcx
	cmpw	$8, %dx
	movzwl	%dx, %edx
	ja	.L3
	jmp	*.L5(,%rdx,8)
	.section	.rodata
	.align 8
	.align 4
.L5:
	.quad	.L13
	.quad	.L12
	.quad	.L11
	.quad	.L10
	.quad	.L9
	.quad	.L8
	.quad	.L7
	.quad	.L6
	.quad	.L4
	.text
.L13:
	addq	%rcx, %rax
	jmp	.L14
.L12:
	subq	%rcx, %rax
	jmp	.L14
.L11:
	imulq	%rcx, %rax
	jmp	.L14
.L10:
	testq	%rcx, %rcx
	jne	.L15
	movq	$3, 8(%r8)
	movq	%r8, %rdx
	jmp	_JIT_ERROR_TARGET
.L15:
	xorl	%edx, %edx
	divq	%rcx
	jmp	.L14
.L9:
	andq	%rcx, %rax
	jmp	.L14
.L8:
	orq	%rcx, %rax
	jmp	.L14
.L7:
	xorq	%rcx, %rax
	jmp	.L14
.L6:
	salq	%cl, %rax
	cmpq	$63, %rcx
	jbe	.L14
	jmp	.L16
.L4:
	cmpq	%rcx, %rax
	cmova	%rcx, %rax
	jmp	.L14
.L3:
	pushq	%rax
	movq	%rdx, %rdi
	call	*vm_fatal@GOTPCREL(%rip)
.L14:
	addq	%rax, %rax
	subq	$8, %rsi
	movq	%r8, %rdx
	orq	$1, %rax
	movq	%rax, -8(%rsi)
	jmp	_JIT_CONTINUE
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_CONTINUE
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
