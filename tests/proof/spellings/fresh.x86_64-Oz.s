	.file	"fresh.c"
	.text
	.globl	op_times_24_plus
	.type	op_times_24_plus,@function
op_times_24_plus:
	imulq	$24, %rdi, %rdi
	addq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_times_24_plus, .Lfunc_end0-op_times_24_plus

	.globl	op_narrow_product
	.type	op_narrow_product,@function
op_narrow_product:
	imull	$1000, %esi, %edi
	subl	%edx, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_narrow_product, .Lfunc_end1-op_narrow_product

	.globl	op_divide_by_1000
	.type	op_divide_by_1000,@function
op_divide_by_1000:
	movq	%rdx, %r8
	movq	%rdi, %rax
	movl	$1000, %edi
	cqto
	idivq	%rdi
	movq	%rax, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_divide_by_1000, .Lfunc_end2-op_divide_by_1000

	.globl	op_digit
	.type	op_digit,@function
op_digit:
	movq	%rdx, %r8
	movq	%rdi, %rax
	pushq	$10
	popq	%rdi
	xorl	%edx, %edx
	divl	%edi
	movl	%edx, %edi
	orl	$48, %edi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_digit, .Lfunc_end3-op_digit

	.globl	op_wrap_index
	.type	op_wrap_index,@function
op_wrap_index:
	movq	%rdx, %r8
	pushq	$8
	popq	%rdi
	movq	%rsi, %rax
	cqto
	idivq	%rdi
	movq	%rdx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end4:
	.size	op_wrap_index, .Lfunc_end4-op_wrap_index

	.globl	op_round_up
	.type	op_round_up,@function
op_round_up:
	movq	%rdx, %r8
	addq	%rsi, %rdi
	decq	%rdi
	movq	%rdi, %rax
	xorl	%edx, %edx
	divq	%rsi
	subq	%rdx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_round_up, .Lfunc_end5-op_round_up

	.globl	op_align
	.type	op_align,@function
op_align:
	addq	$15, %rdi
	andq	$-16, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_align, .Lfunc_end6-op_align

	.globl	op_distance
	.type	op_distance,@function
op_distance:
	movq	%rsi, %rax
	subq	%rdi, %rax
	subq	%rsi, %rdi
	cmovbq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_distance, .Lfunc_end7-op_distance

	.globl	op_maximum_of_3
	.type	op_maximum_of_3,@function
op_maximum_of_3:
	cmpl	%esi, %edi
	cmovlel	%esi, %edi
	cmpl	%edx, %edi
	cmovlel	%edx, %edi
	movslq	%edi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_maximum_of_3, .Lfunc_end8-op_maximum_of_3

	.globl	op_compare
	.type	op_compare,@function
op_compare:
	cmpq	%rsi, %rdi
	seta	%al
	sbbb	$0, %al
	movsbq	%al, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end9:
	.size	op_compare, .Lfunc_end9-op_compare

	.globl	op_is_digit
	.type	op_is_digit,@function
op_is_digit:
	movl	%esi, %eax
	andl	$254, %eax
	addl	$-48, %eax
	xorl	%edi, %edi
	cmpl	$10, %eax
	setb	%dil
	jmp	_JIT_CONTINUE
.Lfunc_end10:
	.size	op_is_digit, .Lfunc_end10-op_is_digit

	.globl	op_to_upper
	.type	op_to_upper,@function
op_to_upper:
	movzbl	%dil, %eax
	leal	-97(%rax), %edi
	leal	-32(%rax), %r8d
	cmpl	$26, %edi
	cmovael	%eax, %r8d
	movslq	%r8d, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end11:
	.size	op_to_upper, .Lfunc_end11-op_to_upper

	.globl	op_is_space
	.type	op_is_space,@function
op_is_space:
	cmpq	$32, %rdi
	ja	_JIT_CONTINUE
	movabsq	$4294977024, %rax
	btq	%rdi, %rax
	jae	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end12:
	.size	op_is_space, .Lfunc_end12-op_is_space

	.globl	op_leap_year
	.type	op_leap_year,@function
op_leap_year:
	movq	%rdx, %r8
	testb	$3, %dil
	je	.LBB13_2
	xorl	%edi, %edi
	jmp	.LBB13_5
.LBB13_2:
	pushq	$100
	popq	%r9
	movl	%edi, %eax
	xorl	%edx, %edx
	divl	%r9d
	testl	%edx, %edx
	je	.LBB13_4
	pushq	$1
	popq	%rdi
	jmp	.LBB13_5
.LBB13_4:
	movl	$400, %r9d
	movl	%edi, %eax
	xorl	%edx, %edx
	divl	%r9d
	xorl	%edi, %edi
	testl	%edx, %edx
	sete	%dil
.LBB13_5:
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end13:
	.size	op_leap_year, .Lfunc_end13-op_leap_year

	.globl	op_zigzag
	.type	op_zigzag,@function
op_zigzag:
	leaq	(%rdi,%rdi), %rax
	sarq	$63, %rdi
	xorq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end14:
	.size	op_zigzag, .Lfunc_end14-op_zigzag

	.globl	op_gray
	.type	op_gray,@function
op_gray:
	movl	%edi, %eax
	shrl	%eax
	xorl	%eax, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end15:
	.size	op_gray, .Lfunc_end15-op_gray

	.globl	op_pack
	.type	op_pack,@function
op_pack:
	movzbl	%dil, %eax
	shll	$16, %eax
	movl	%esi, %edi
	shll	$8, %edi
	movzwl	%di, %r8d
	orl	%eax, %r8d
	movzbl	%dl, %edi
	orq	%r8, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end16:
	.size	op_pack, .Lfunc_end16-op_pack

	.globl	op_low_mask
	.type	op_low_mask,@function
op_low_mask:
	movq	%rcx, %rax
	pushq	$-1
	popq	%r8
	movl	%esi, %ecx
	shlq	%cl, %r8
	notq	%r8
	andq	%r8, %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end17:
	.size	op_low_mask, .Lfunc_end17-op_low_mask

	.globl	op_toggle_bit
	.type	op_toggle_bit,@function
op_toggle_bit:
	movq	%rcx, %rax
	pushq	$1
	popq	%r8
	movl	%esi, %ecx
	shlq	%cl, %r8
	movq	%rsi, %rcx
	shrq	$6, %rcx
	xorq	%r8, (%rax,%rcx,8)
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end18:
	.size	op_toggle_bit, .Lfunc_end18-op_toggle_bit

	.globl	op_log2
	.type	op_log2,@function
op_log2:
	movq	%rsi, %rdi
	bsrq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end19:
	.size	op_log2, .Lfunc_end19-op_log2

	.globl	op_tagged_add
	.type	op_tagged_add,@function
op_tagged_add:
	movl	%edi, %eax
	andl	%esi, %eax
	testb	$1, %al
	je	.LBB20_1
	addq	%rsi, %rdi
	decq	%rdi
	jmp	_JIT_CONTINUE
.LBB20_1:
	jmp	_JIT_JUMP_TARGET
.Lfunc_end20:
	.size	op_tagged_add, .Lfunc_end20-op_tagged_add

	.globl	op_multiply_checked
	.type	op_multiply_checked,@function
op_multiply_checked:
	movl	%esi, %eax
	imull	%edi, %eax
	jno	.LBB21_2
	jmp	_JIT_JUMP_TARGET
.LBB21_2:
	movslq	%eax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end21:
	.size	op_multiply_checked, .Lfunc_end21-op_multiply_checked

	.globl	op_bounds
	.type	op_bounds,@function
op_bounds:
	cmpq	(%rcx), %rsi
	jae	.LBB22_1
	movq	8(%rcx), %rax
	movl	(%rax,%rsi,4), %edi
	jmp	_JIT_CONTINUE
.LBB22_1:
	jmp	_JIT_JUMP_TARGET
.Lfunc_end22:
	.size	op_bounds, .Lfunc_end22-op_bounds

	.globl	op_push
	.type	op_push,@function
op_push:
	movq	%rdi, (%rcx)
	addq	$8, %rcx
	movq	%rsi, %rdi
	movq	%rdx, %rsi
	jmp	_JIT_CONTINUE
.Lfunc_end23:
	.size	op_push, .Lfunc_end23-op_push

	.globl	op_pop_two
	.type	op_pop_two,@function
op_pop_two:
	leaq	-16(%rcx), %rax
	movq	-16(%rcx), %rdi
	subq	-8(%rcx), %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end24:
	.size	op_pop_two, .Lfunc_end24-op_pop_two

	.globl	op_release
	.type	op_release,@function
op_release:
	movq	(%rcx), %rax
	testl	%eax, %eax
	js	_JIT_CONTINUE
	decq	%rax
	movq	%rax, (%rcx)
	jne	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end25:
	.size	op_release, .Lfunc_end25-op_release

	.globl	op_link
	.type	op_link,@function
op_link:
	movq	(%rcx), %rax
	movq	%rax, (%rdi)
	movq	%rcx, 8(%rdi)
	movq	%rdi, (%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end26:
	.size	op_link, .Lfunc_end26-op_link

	.globl	op_big_endian
	.type	op_big_endian,@function
op_big_endian:
	movzwl	(%rcx), %eax
	rolw	$8, %ax
	movzwl	%ax, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end27:
	.size	op_big_endian, .Lfunc_end27-op_big_endian

	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI28_0:
	.quad	0x3fd0000000000000
	.text
	.globl	op_lerp
	.type	op_lerp,@function
op_lerp:
	movapd	%xmm1, %xmm2
	subsd	%xmm0, %xmm2
	mulsd	.LCPI28_0(%rip), %xmm2
	addsd	%xmm2, %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end28:
	.size	op_lerp, .Lfunc_end28-op_lerp

	.globl	op_float_maximum
	.type	op_float_maximum,@function
op_float_maximum:
	maxsd	%xmm1, %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end29:
	.size	op_float_maximum, .Lfunc_end29-op_float_maximum

	.globl	op_to_integer
	.type	op_to_integer,@function
op_to_integer:
	ucomisd	%xmm0, %xmm0
	jp	.LBB30_1
	cvttsd2si	%xmm0, %rdi
	jmp	_JIT_CONTINUE
.LBB30_1:
	jmp	_JIT_JUMP_TARGET
.Lfunc_end30:
	.size	op_to_integer, .Lfunc_end30-op_to_integer

	.globl	op_operate
	.type	op_operate,@function
op_operate:
	movl	%edx, %eax
	andl	$3, %eax
	jmpq	*.LJTI31_0(,%rax,8)
.LBB31_1:
	addq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.LBB31_3:
	andq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.LBB31_4:
	orq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.LBB31_2:
	subq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end31:
	.size	op_operate, .Lfunc_end31-op_operate
	.section	.rodata,"a",@progbits
	.p2align	3, 0x0
.LJTI31_0:
	.quad	.LBB31_1
	.quad	.LBB31_2
	.quad	.LBB31_3
	.quad	.LBB31_4

	.text
	.globl	op_largest
	.type	op_largest,@function
op_largest:
	xorl	%eax, %eax
.LBB32_1:
	cmpq	%rax, %rsi
	je	_JIT_CONTINUE
	movq	(%rcx,%rax,8), %r8
	cmpq	%rdi, %r8
	cmovaq	%r8, %rdi
	incq	%rax
	jmp	.LBB32_1
.Lfunc_end32:
	.size	op_largest, .Lfunc_end32-op_largest

	.globl	op_dot
	.type	op_dot,@function
op_dot:
	movl	%esi, %eax
	xorl	%edi, %edi
	xorl	%r8d, %r8d
.LBB33_1:
	cmpq	%r8, %rax
	je	_JIT_CONTINUE
	movq	(%rdx,%r8,8), %r9
	imulq	(%rcx,%r8,8), %r9
	addq	%r9, %rdi
	incq	%r8
	jmp	.LBB33_1
.Lfunc_end33:
	.size	op_dot, .Lfunc_end33-op_dot

	.globl	op_copy_bytes
	.type	op_copy_bytes,@function
op_copy_bytes:
	xorl	%eax, %eax
.LBB34_1:
	cmpq	%rax, %rsi
	je	_JIT_CONTINUE
	movb	(%rdx,%rax), %r8b
	movb	%r8b, (%rcx,%rax)
	incq	%rax
	jmp	.LBB34_1
.Lfunc_end34:
	.size	op_copy_bytes, .Lfunc_end34-op_copy_bytes

	.globl	op_hash_bytes
	.type	op_hash_bytes,@function
op_hash_bytes:
	movq	%rcx, %rax
.LBB35_1:
	movzbl	(%rax), %r8d
	testq	%r8, %r8
	je	_JIT_CONTINUE
	imulq	$31, %rdi, %rdi
	addq	%r8, %rdi
	incq	%rax
	jmp	.LBB35_1
.Lfunc_end35:
	.size	op_hash_bytes, .Lfunc_end35-op_hash_bytes

	.globl	op_count_digits
	.type	op_count_digits,@function
op_count_digits:
	movq	%rdx, %r8
	xorl	%edi, %edi
	pushq	$10
	popq	%r10
	movq	%rsi, %r9
.LBB36_1:
	incq	%rdi
	movq	%r9, %rax
	xorl	%edx, %edx
	divq	%r10
	cmpq	$9, %r9
	movq	%rax, %r9
	ja	.LBB36_1
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end36:
	.size	op_count_digits, .Lfunc_end36-op_count_digits

	.globl	op_fibonacci
	.type	op_fibonacci,@function
op_fibonacci:
	pushq	$1
	popq	%r8
	xorl	%edi, %edi
	movq	%rsi, %rax
.LBB37_1:
	subq	$1, %rax
	jb	_JIT_CONTINUE
	movq	%r8, %r9
	addq	%r8, %rdi
	movq	%rdi, %r8
	movq	%r9, %rdi
	jmp	.LBB37_1
.Lfunc_end37:
	.size	op_fibonacci, .Lfunc_end37-op_fibonacci

	.globl	op_search
	.type	op_search,@function
op_search:
	xorl	%edi, %edi
	movq	%rsi, %rax
.LBB38_1:
	cmpq	%rax, %rdi
	jae	_JIT_CONTINUE
	leaq	(%rax,%rdi), %r8
	shrq	%r8
	cmpq	%rdx, (%rcx,%r8,8)
	jb	.LBB38_3
	movq	%r8, %rax
	jmp	.LBB38_1
.LBB38_3:
	incq	%r8
	movq	%r8, %rdi
	jmp	.LBB38_1
.Lfunc_end38:
	.size	op_search, .Lfunc_end38-op_search

	.globl	op_all_equal
	.type	op_all_equal,@function
op_all_equal:
	xorl	%eax, %eax
.LBB39_1:
	cmpq	%rax, %rsi
	je	_JIT_CONTINUE
	movq	(%rcx,%rax,8), %r8
	cmpq	(%rdx,%rax,8), %r8
	leaq	1(%rax), %rax
	je	.LBB39_1
	jmp	_JIT_JUMP_TARGET
.Lfunc_end39:
	.size	op_all_equal, .Lfunc_end39-op_all_equal

	.section	".note.GNU-stack","",@progbits
