	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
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
	movq	-16(%rsi), %rax
	movq	-8(%rsi), %rcx
	movq	%rdx, %r8
	movq	%rax, %rdx
	andq	%rcx, %rdx
	andb	$1, %dl
	je	.L21
.L2:
	movabsq	$_JIT_OPARG_16, %rdx
	sarq	%rax
	sarq	%rcx
	cmpw	$13, %dx
	movzwl	%dx, %edx
	ja	.L3
	jmp	*.L5(,%rdx,8)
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
	je	.L_JIT_BLOCK_0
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
# JIT: COLD ####################################################################
.L21:
	movq	%r8, %rdx
	jmp	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L10:
	cmpq	%rcx, %rax
	cmova	%rcx, %rax
	jmp	.L19
.L8:
	shrq	%cl, %rax
	jmp	.L19
.L7:
	cmpq	%rcx, %rax
	sete	%al
.L25:
	movzbl	%al, %eax
	jmp	.L19
.L6:
	cmpq	%rax, %rcx
	setg	%al
	jmp	.L25
.L4:
	addq	%rcx, %rax
	shrq	%rax
	jmp	.L19
.L3:
	pushq	%rax
	movq	%rdx, %rdi
	call	*vm_fatal@GOTPCREL(%rip)
	jmp	.L19
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
	movq	$4, 8(%r8)
	movq	%r8, %rdx
	jmp	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.L9:
	notq	%rcx
.L24:
	andq	%rcx, %rax
.L19:
	addq	%rax, %rax
	subq	$8, %rsi
	movq	%r8, %rdx
	orq	$1, %rax
	movq	%rax, -8(%rsi)
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
