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
.L21:
	movq	%r8, %rdx
	jmp	_JIT_JUMP_TARGET
.L2:
	movabsq	$_JIT_OPARG_16, %rdx
	sarq	%rax
	sarq	%rcx
	cmpw	$13, %dx
	movzwl	%dx, %edx
	ja	.L3
	jmp	*.L5(,%rdx,8)
	.section	.rodata
	.align 8
	.align 4
.L5:
	.quad	.L18
	.quad	.L17
	.quad	.L16
	.quad	.L15
	.quad	.L24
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
.L18:
	addq	%rcx, %rax
	jmp	.L19
.L17:
	subq	%rcx, %rax
	jmp	.L19
.L16:
	imulq	%rcx, %rax
	jmp	.L19
.L15:
	testq	%rcx, %rcx
	jne	.L20
	movq	$4, 8(%r8)
	movq	%r8, %rdx
	jmp	_JIT_ERROR_TARGET
.L20:
	xorl	%edx, %edx
	divq	%rcx
	jmp	.L19
.L13:
	orq	%rcx, %rax
	jmp	.L19
.L12:
	xorq	%rcx, %rax
	jmp	.L19
.L11:
	salq	%cl, %rax
	cmpq	$63, %rcx
	jbe	.L19
	jmp	.L21
.L10:
	cmpq	%rcx, %rax
	cmova	%rcx, %rax
	jmp	.L19
.L9:
	notq	%rcx
.L24:
	andq	%rcx, %rax
	jmp	.L19
.L8:
	shrq	%cl, %rax
	jmp	.L19
.L7:
	cmpq	%rcx, %rax
	sete	%al
	jmp	.L25
.L6:
	cmpq	%rax, %rcx
	setg	%al
.L25:
	movzbl	%al, %eax
	jmp	.L19
.L4:
	addq	%rcx, %rax
	shrq	%rax
	jmp	.L19
.L3:
	pushq	%rax
	movq	%rdx, %rdi
	call	*vm_fatal@GOTPCREL(%rip)
.L19:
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
