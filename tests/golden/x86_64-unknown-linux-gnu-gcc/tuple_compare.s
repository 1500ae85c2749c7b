	.file	"<stdin>"
	.text
	.type	same, @function
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	movq	-16(%rsi), %r10
	movq	%rdi, %r9
	movq	%rsi, %rcx
	testb	$1, %r10b
	jne	.L8
	cmpq	$1, 8(%r10)
	jne	.L8
	movq	-8(%rsi), %r11
	testb	$1, %r11b
	jne	.L8
	cmpq	$1, 8(%r11)
	jne	.L8
	pushq	%rbx
	xorl	%eax, %eax
	subq	$16, %rsp
	movq	24(%r10), %rbx
	cmpq	%rbx, 24(%r11)
	sete	%al
	xorl	%r8d, %r8d
.L9:
	testl	%eax, %eax
	je	.L10
.L18:
	cmpq	%r8, %rbx
	jne	.L_JIT_BLOCK_0
.L10:
	cltq
	leaq	8(%rcx), %rsi
	movq	%r9, %rdi
	addq	%rax, %rax
	orq	$1, %rax
	movq	%rax, (%rcx)
	addq	$16, %rsp
	popq	%rbx
	jmp	.L_JIT_CONTINUE
.L_JIT_BLOCK_0:
	movq	32(%r11,%r8,8), %rsi
	movq	32(%r10,%r8,8), %rdi
	movq	%rdx, 8(%rsp)
	incq	%r8
	call	same
	movq	8(%rsp), %rdx
	jmp	.L9
# JIT: COLD ####################################################################
.L8:
	movq	%rcx, %rsi
	movq	%r9, %rdi
	jmp	_JIT_JUMP_TARGET
same:
	movl	$1, %eax
	cmpq	%rsi, %rdi
	je	.L1
	movl	%edi, %eax
	andl	$1, %eax
	jne	.L4
	cmpq	$0, 8(%rdi)
	jne	.L1
	testb	$1, %sil
	jne	.L1
	cmpq	$0, 8(%rsi)
	jne	.L1
	movsd	32(%rdi), %xmm0
	xorl	%edx, %edx
	ucomisd	32(%rsi), %xmm0
	setnp	%dl
	cmove	%edx, %eax
	ret
.L4:
	xorl	%eax, %eax
.L1:
	ret
	.size	same, .-same
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
