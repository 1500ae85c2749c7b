	.file	"counts.c"
	.text
	.globl	op_int_index
	.type	op_int_index,@function
op_int_index:
	xorl	%eax, %eax
	testl	%esi, %esi
	movl	$0, %r8d
	cmovgl	%esi, %r8d
.LBB0_1:
	cmpq	%rax, %r8
	je	_JIT_CONTINUE
	movslq	(%rcx,%rax,4), %r9
	addq	%r9, %rdi
	incq	%rax
	jmp	.LBB0_1
.Lfunc_end0:
	.size	op_int_index, .Lfunc_end0-op_int_index

	.globl	op_unsigned_index
	.type	op_unsigned_index,@function
op_unsigned_index:
	movl	%esi, %eax
	xorl	%r8d, %r8d
.LBB1_1:
	cmpq	%r8, %rax
	je	_JIT_CONTINUE
	movq	%rdx, (%rcx,%r8,8)
	incq	%r8
	jmp	.LBB1_1
.Lfunc_end1:
	.size	op_unsigned_index, .Lfunc_end1-op_unsigned_index

	.globl	op_long_index
	.type	op_long_index,@function
op_long_index:
	xorl	%eax, %eax
	testq	%rsi, %rsi
	movl	$0, %r8d
	cmovgq	%rsi, %r8
.LBB2_1:
	cmpq	%rax, %r8
	je	_JIT_CONTINUE
	addq	%rdx, (%rcx,%rax,8)
	incq	%rax
	jmp	.LBB2_1
.Lfunc_end2:
	.size	op_long_index, .Lfunc_end2-op_long_index

	.globl	op_downwards
	.type	op_downwards,@function
op_downwards:
	movl	%esi, %eax
.LBB3_1:
	testl	%eax, %eax
	jle	_JIT_CONTINUE
	leaq	(%rdi,%rdi,2), %rdi
	incq	%rdi
	decl	%eax
	jmp	.LBB3_1
.Lfunc_end3:
	.size	op_downwards, .Lfunc_end3-op_downwards

	.globl	op_from_one
	.type	op_from_one,@function
op_from_one:
	pushq	$1
	popq	%rax
.LBB4_1:
	cmpq	%rsi, %rax
	jae	_JIT_CONTINUE
	movq	-8(%rcx,%rax,8), %r8
	cmpq	(%rcx,%rax,8), %r8
	leaq	1(%rax), %rax
	jbe	.LBB4_1
	jmp	_JIT_JUMP_TARGET
.Lfunc_end4:
	.size	op_from_one, .Lfunc_end4-op_from_one

	.globl	op_eight_times
	.type	op_eight_times,@function
op_eight_times:
	pushq	$8
	popq	%rax
.LBB5_1:
	subl	$1, %eax
	jb	.LBB5_3
	movl	%edi, %r8d
	shrl	%r8d
	andl	$1, %edi
	negl	%edi
	andl	$-306674912, %edi
	xorl	%r8d, %edi
	jmp	.LBB5_1
.LBB5_3:
	movl	%edi, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_eight_times, .Lfunc_end5-op_eight_times

	.globl	op_two_divisions
	.type	op_two_divisions,@function
op_two_divisions:
	movq	%rdx, %r8
	movq	%rdi, %rax
	pushq	$7
	popq	%rdi
	cltd
	idivl	%edi
	movl	%eax, %edi
	pushq	$3
	popq	%r9
	movl	%esi, %eax
	cltd
	idivl	%r9d
	addl	%edi, %edx
	movslq	%edx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_two_divisions, .Lfunc_end6-op_two_divisions

	.globl	op_short_quotient
	.type	op_short_quotient,@function
op_short_quotient:
	movq	%rdx, %r8
	movq	%rdi, %rax
	movw	$10, %di
	xorl	%edx, %edx
	divw	%di
	movzwl	%ax, %edi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_short_quotient, .Lfunc_end7-op_short_quotient

	.globl	op_half
	.type	op_half,@function
op_half:
	movq	%rdx, %r8
	movq	%rdi, %rax
	pushq	$2
	popq	%rdi
	cltd
	idivl	%edi
	movslq	%eax, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_half, .Lfunc_end8-op_half

	.section	".note.GNU-stack","",@progbits
