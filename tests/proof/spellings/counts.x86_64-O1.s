	.file	"counts.c"
	.text
	.globl	op_int_index
	.p2align	4
	.type	op_int_index,@function
op_int_index:
	testl	%esi, %esi
	jle	_JIT_CONTINUE
	movl	%esi, %eax
	andl	$2147483647, %eax
	xorl	%r8d, %r8d
	.p2align	4
.LBB0_2:
	movslq	(%rcx,%r8,4), %r9
	addq	%r9, %rdi
	incq	%r8
	cmpq	%r8, %rax
	jne	.LBB0_2
	jmp	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_int_index, .Lfunc_end0-op_int_index

	.globl	op_unsigned_index
	.p2align	4
	.type	op_unsigned_index,@function
op_unsigned_index:
	testl	%esi, %esi
	je	_JIT_CONTINUE
	movl	%esi, %eax
	xorl	%r8d, %r8d
	.p2align	4
.LBB1_2:
	movq	%rdx, (%rcx,%r8,8)
	incq	%r8
	cmpq	%r8, %rax
	jne	.LBB1_2
	jmp	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_unsigned_index, .Lfunc_end1-op_unsigned_index

	.globl	op_long_index
	.p2align	4
	.type	op_long_index,@function
op_long_index:
	testq	%rsi, %rsi
	jle	_JIT_CONTINUE
	xorl	%eax, %eax
	.p2align	4
.LBB2_2:
	addq	%rdx, (%rcx,%rax,8)
	incq	%rax
	cmpq	%rax, %rsi
	jne	.LBB2_2
	jmp	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_long_index, .Lfunc_end2-op_long_index

	.globl	op_downwards
	.p2align	4
	.type	op_downwards,@function
op_downwards:
	testl	%esi, %esi
	jle	_JIT_CONTINUE
	leal	1(%rsi), %eax
	.p2align	4
.LBB3_2:
	leaq	(%rdi,%rdi,2), %rdi
	incq	%rdi
	decl	%eax
	cmpl	$1, %eax
	jg	.LBB3_2
	jmp	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_downwards, .Lfunc_end3-op_downwards

	.globl	op_from_one
	.p2align	4
	.type	op_from_one,@function
op_from_one:
	cmpq	$2, %rsi
	jb	_JIT_CONTINUE
	movl	$1, %eax
	jmp	.LBB4_3
	.p2align	4
.LBB4_2:
	incq	%rax
	cmpq	%rax, %rsi
	je	_JIT_CONTINUE
.LBB4_3:
	movq	-8(%rcx,%rax,8), %r8
	cmpq	(%rcx,%rax,8), %r8
	jbe	.LBB4_2
	jmp	_JIT_JUMP_TARGET
.Lfunc_end4:
	.size	op_from_one, .Lfunc_end4-op_from_one

	.globl	op_eight_times
	.p2align	4
	.type	op_eight_times,@function
op_eight_times:
	movl	$8, %eax
	.p2align	4
.LBB5_1:
	movl	%edi, %r8d
	shrl	%r8d
	andl	$1, %edi
	negl	%edi
	andl	$-306674912, %edi
	xorl	%r8d, %edi
	decl	%eax
	jne	.LBB5_1
	movl	%edi, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_eight_times, .Lfunc_end5-op_eight_times

	.globl	op_two_divisions
	.p2align	4
	.type	op_two_divisions,@function
op_two_divisions:
	movslq	%edi, %rax
	imulq	$-1840700269, %rax, %rdi
	shrq	$32, %rdi
	addl	%edi, %eax
	movl	%eax, %edi
	shrl	$31, %edi
	sarl	$2, %eax
	addl	%edi, %eax
	movslq	%esi, %rdi
	imulq	$1431655766, %rdi, %r8
	movq	%r8, %r9
	shrq	$63, %r9
	shrq	$32, %r8
	addl	%r9d, %r8d
	leal	(%r8,%r8,2), %r8d
	subl	%r8d, %edi
	addl	%eax, %edi
	movslq	%edi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_two_divisions, .Lfunc_end6-op_two_divisions

	.globl	op_short_quotient
	.p2align	4
	.type	op_short_quotient,@function
op_short_quotient:
	andl	$65534, %edi
	imulq	$429496730, %rdi, %rdi
	shrq	$32, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_short_quotient, .Lfunc_end7-op_short_quotient

	.globl	op_half
	.p2align	4
	.type	op_half,@function
op_half:
	movl	%edi, %eax
	shrl	$31, %eax
	addl	%edi, %eax
	sarl	%eax
	movslq	%eax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_half, .Lfunc_end8-op_half

	.section	".note.GNU-stack","",@progbits
