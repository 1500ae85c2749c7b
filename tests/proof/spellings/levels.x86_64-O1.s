	.file	"levels.c"
	.text
	.globl	op_times_10
	.p2align	4
	.type	op_times_10,@function
op_times_10:
	addq	%rdi, %rdi
	leaq	(%rdi,%rdi,4), %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_times_10, .Lfunc_end0-op_times_10

	.globl	op_times_45
	.p2align	4
	.type	op_times_45,@function
op_times_45:
	leal	(%rdi,%rdi,8), %eax
	leal	(%rax,%rax,4), %edi
	jmp	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_times_45, .Lfunc_end1-op_times_45

	.globl	op_times_minus_7
	.p2align	4
	.type	op_times_minus_7,@function
op_times_minus_7:
	leaq	(,%rdi,8), %rax
	subq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_times_minus_7, .Lfunc_end2-op_times_minus_7

	.globl	op_polynomial
	.p2align	4
	.type	op_polynomial,@function
op_polynomial:
	leaq	(%rdi,%rdi,2), %rax
	addq	%rsi, %rax
	imulq	%rax, %rdi
	addq	$7, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end3:
	.size	op_polynomial, .Lfunc_end3-op_polynomial

	.globl	op_remainder
	.p2align	4
	.type	op_remainder,@function
op_remainder:
	movq	%rdx, %r8
	movq	%rdi, %rax
	xorl	%edx, %edx
	divq	%rsi
	movq	%rdx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end4:
	.size	op_remainder, .Lfunc_end4-op_remainder

	.globl	op_remainder_signed
	.p2align	4
	.type	op_remainder_signed,@function
op_remainder_signed:
	movq	%rdx, %r8
	movq	%rdi, %rax
	cltd
	idivl	%esi
	movslq	%edx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end5:
	.size	op_remainder_signed, .Lfunc_end5-op_remainder_signed

	.globl	op_quotient_and_remainder
	.p2align	4
	.type	op_quotient_and_remainder,@function
op_quotient_and_remainder:
	movq	%rdx, %r8
	movq	%rdi, %rax
	xorl	%edx, %edx
	divq	%rsi
	leaq	(%rdx,%rax), %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end6:
	.size	op_quotient_and_remainder, .Lfunc_end6-op_quotient_and_remainder

	.globl	op_divide_by_10
	.p2align	4
	.type	op_divide_by_10,@function
op_divide_by_10:
	movl	%edi, %eax
	movl	$3435973837, %edi
	imulq	%rax, %rdi
	shrq	$35, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end7:
	.size	op_divide_by_10, .Lfunc_end7-op_divide_by_10

	.globl	op_divide_by_7
	.p2align	4
	.type	op_divide_by_7,@function
op_divide_by_7:
	movq	%rdx, %r8
	movabsq	$2635249153387078803, %rdx
	movq	%rdi, %rax
	mulq	%rdx
	subq	%rdx, %rdi
	shrq	%rdi
	addq	%rdx, %rdi
	shrq	$2, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end8:
	.size	op_divide_by_7, .Lfunc_end8-op_divide_by_7

	.globl	op_divide_signed_by_3
	.p2align	4
	.type	op_divide_signed_by_3,@function
op_divide_signed_by_3:
	movslq	%edi, %rax
	imulq	$1431655766, %rax, %rax
	movq	%rax, %rdi
	shrq	$63, %rdi
	shrq	$32, %rax
	addl	%edi, %eax
	movslq	%eax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end9:
	.size	op_divide_signed_by_3, .Lfunc_end9-op_divide_signed_by_3

	.globl	op_divide_signed_by_8
	.p2align	4
	.type	op_divide_signed_by_8,@function
op_divide_signed_by_8:
	leaq	7(%rdi), %rax
	testq	%rdi, %rdi
	cmovsq	%rax, %rdi
	sarq	$3, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end10:
	.size	op_divide_signed_by_8, .Lfunc_end10-op_divide_signed_by_8

	.globl	op_remainder_by_16
	.p2align	4
	.type	op_remainder_by_16,@function
op_remainder_by_16:
	leal	15(%rdi), %eax
	testl	%edi, %edi
	cmovnsl	%edi, %eax
	andl	$-16, %eax
	subl	%eax, %edi
	movslq	%edi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end11:
	.size	op_remainder_by_16, .Lfunc_end11-op_remainder_by_16

	.globl	op_remainder_by_100
	.p2align	4
	.type	op_remainder_by_100,@function
op_remainder_by_100:
	movq	%rdx, %r8
	movq	%rdi, %rax
	shrq	$2, %rax
	movabsq	$2951479051793528259, %rdx
	mulq	%rdx
	shrq	$2, %rdx
	imulq	$100, %rdx, %rax
	subq	%rax, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end12:
	.size	op_remainder_by_100, .Lfunc_end12-op_remainder_by_100

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI13_0:
	.quad	0x8000000000000000
	.quad	0x8000000000000000
	.text
	.globl	op_negate
	.p2align	4
	.type	op_negate,@function
op_negate:
	xorps	.LCPI13_0(%rip), %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end13:
	.size	op_negate, .Lfunc_end13-op_negate

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI14_0:
	.quad	0x7fffffffffffffff
	.quad	0x7fffffffffffffff
	.text
	.globl	op_magnitude
	.p2align	4
	.type	op_magnitude,@function
op_magnitude:
	andps	.LCPI14_0(%rip), %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end14:
	.size	op_magnitude, .Lfunc_end14-op_magnitude

	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI15_0:
	.quad	0x8000000000000000
	.quad	0x8000000000000000
.LCPI15_1:
	.quad	0x7fffffffffffffff
	.quad	0x7fffffffffffffff
	.text
	.globl	op_copy_sign
	.p2align	4
	.type	op_copy_sign,@function
op_copy_sign:
	movaps	.LCPI15_0(%rip), %xmm2
	andps	.LCPI15_1(%rip), %xmm0
	andps	%xmm1, %xmm2
	orps	%xmm2, %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end15:
	.size	op_copy_sign, .Lfunc_end15-op_copy_sign

	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI16_0:
	.quad	0x3ff8000000000000
	.text
	.globl	op_scale
	.p2align	4
	.type	op_scale,@function
op_scale:
	mulsd	.LCPI16_0(%rip), %xmm0
	addsd	%xmm1, %xmm0
	jmp	_JIT_CONTINUE
.Lfunc_end16:
	.size	op_scale, .Lfunc_end16-op_scale

	.globl	op_float_guard
	.p2align	4
	.type	op_float_guard,@function
op_float_guard:
	ucomisd	%xmm0, %xmm1
	ja	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end17:
	.size	op_float_guard, .Lfunc_end17-op_float_guard

	.globl	op_absolute
	.p2align	4
	.type	op_absolute,@function
op_absolute:
	movq	%rdi, %rax
	negq	%rax
	cmovnsq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end18:
	.size	op_absolute, .Lfunc_end18-op_absolute

	.globl	op_minimum
	.p2align	4
	.type	op_minimum,@function
op_minimum:
	cmpq	%rsi, %rdi
	cmovaeq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end19:
	.size	op_minimum, .Lfunc_end19-op_minimum

	.globl	op_clamp
	.p2align	4
	.type	op_clamp,@function
op_clamp:
	cmpq	$-4, %rdi
	movq	$-5, %rax
	cmovlq	%rax, %rdi
	cmpq	$100, %rdi
	movl	$100, %eax
	cmovgeq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end20:
	.size	op_clamp, .Lfunc_end20-op_clamp

	.globl	op_sign
	.p2align	4
	.type	op_sign,@function
op_sign:
	movq	%rdi, %r8
	sarq	$63, %r8
	xorl	%eax, %eax
	testq	%rdi, %rdi
	setne	%al
	orq	%r8, %rax
	movq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end21:
	.size	op_sign, .Lfunc_end21-op_sign

	.globl	op_choose
	.p2align	4
	.type	op_choose,@function
op_choose:
	movq	%rsi, %rax
	imulq	%rdi, %rax
	addq	$3, %rax
	xorq	%rsi, %rdi
	testb	$1, %dl
	cmovneq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end22:
	.size	op_choose, .Lfunc_end22-op_choose

	.globl	op_choose_constant
	.p2align	4
	.type	op_choose_constant,@function
op_choose_constant:
	xorl	%eax, %eax
	cmpq	%rsi, %rdi
	sete	%al
	leaq	-1(,%rax,8), %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end23:
	.size	op_choose_constant, .Lfunc_end23-op_choose_constant

	.globl	op_saturate
	.p2align	4
	.type	op_saturate,@function
op_saturate:
	addq	%rsi, %rdi
	movq	$-1, %rax
	cmovbq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end24:
	.size	op_saturate, .Lfunc_end24-op_saturate

	.globl	op_shift
	.p2align	4
	.type	op_shift,@function
op_shift:
	movq	%rcx, %rax
	movl	%esi, %ecx
	shlq	%cl, %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end25:
	.size	op_shift, .Lfunc_end25-op_shift

	.globl	op_shift_narrow
	.p2align	4
	.type	op_shift_narrow,@function
op_shift_narrow:
	movq	%rcx, %rax
	movl	%esi, %ecx
	shrl	%cl, %edi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end26:
	.size	op_shift_narrow, .Lfunc_end26-op_shift_narrow

	.globl	op_rotate
	.p2align	4
	.type	op_rotate,@function
op_rotate:
	movq	%rcx, %rax
	movl	%esi, %ecx
	rolq	%cl, %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
.Lfunc_end27:
	.size	op_rotate, .Lfunc_end27-op_rotate

	.globl	op_field
	.p2align	4
	.type	op_field,@function
op_field:
	shrl	$13, %edi
	andl	$127, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end28:
	.size	op_field, .Lfunc_end28-op_field

	.globl	op_field_signed
	.p2align	4
	.type	op_field_signed,@function
op_field_signed:
	shlq	$20, %rdi
	sarq	$52, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end29:
	.size	op_field_signed, .Lfunc_end29-op_field_signed

	.globl	op_insert
	.p2align	4
	.type	op_insert,@function
op_insert:
	andq	$-65281, %rdi
	movl	%esi, %eax
	shll	$8, %eax
	movzwl	%ax, %eax
	orq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end30:
	.size	op_insert, .Lfunc_end30-op_insert

	.globl	op_set_bit
	.p2align	4
	.type	op_set_bit,@function
op_set_bit:
	btsq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end31:
	.size	op_set_bit, .Lfunc_end31-op_set_bit

	.globl	op_test_bit
	.p2align	4
	.type	op_test_bit,@function
op_test_bit:
	btq	$40, %rdi
	jae	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end32:
	.size	op_test_bit, .Lfunc_end32-op_test_bit

	.globl	op_test_bits
	.p2align	4
	.type	op_test_bits,@function
op_test_bits:
	movl	%edi, %eax
	andl	$768, %eax
	cmpl	$256, %eax
	jne	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end33:
	.size	op_test_bits, .Lfunc_end33-op_test_bits

	.globl	op_byte_sum
	.p2align	4
	.type	op_byte_sum,@function
op_byte_sum:
	addl	%esi, %edi
	movzbl	%dil, %eax
	movzbl	%dl, %edi
	addq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end34:
	.size	op_byte_sum, .Lfunc_end34-op_byte_sum

	.globl	op_short_product
	.p2align	4
	.type	op_short_product,@function
op_short_product:
	movswq	%di, %rax
	movswq	%si, %rdi
	imulq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end35:
	.size	op_short_product, .Lfunc_end35-op_short_product

	.globl	op_extend
	.p2align	4
	.type	op_extend,@function
op_extend:
	subl	%esi, %edi
	movsbq	%dil, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end36:
	.size	op_extend, .Lfunc_end36-op_extend

	.globl	op_swap_halves
	.p2align	4
	.type	op_swap_halves,@function
op_swap_halves:
	rolw	$8, %di
	movzwl	%di, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end37:
	.size	op_swap_halves, .Lfunc_end37-op_swap_halves

	.globl	op_lowest_bit
	.p2align	4
	.type	op_lowest_bit,@function
op_lowest_bit:
	movq	%rdi, %rax
	negq	%rax
	andq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end38:
	.size	op_lowest_bit, .Lfunc_end38-op_lowest_bit

	.globl	op_power_of_two
	.p2align	4
	.type	op_power_of_two,@function
op_power_of_two:
	testq	%rdi, %rdi
	je	.LBB39_1
	leaq	-1(%rdi), %rax
	movq	%rdi, %r8
	xorl	%edi, %edi
	testq	%rax, %r8
	sete	%dil
	jmp	_JIT_CONTINUE
.LBB39_1:
	xorl	%edi, %edi
	jmp	_JIT_CONTINUE
.Lfunc_end39:
	.size	op_power_of_two, .Lfunc_end39-op_power_of_two

	.globl	op_average
	.p2align	4
	.type	op_average,@function
op_average:
	movq	%rsi, %rax
	andq	%rdi, %rax
	xorq	%rsi, %rdi
	shrq	%rdi
	addq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end40:
	.size	op_average, .Lfunc_end40-op_average

	.globl	op_hash
	.p2align	4
	.type	op_hash,@function
op_hash:
	movq	%rdi, %rax
	shrq	$33, %rax
	xorq	%rax, %rdi
	movabsq	$-49064778989728563, %rax
	imulq	%rax, %rdi
	movq	%rdi, %rax
	shrq	$29, %rax
	xorq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end41:
	.size	op_hash, .Lfunc_end41-op_hash

	.globl	op_in_range
	.p2align	4
	.type	op_in_range,@function
op_in_range:
	leaq	-100(%rdi), %rax
	cmpq	$-91, %rax
	ja	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end42:
	.size	op_in_range, .Lfunc_end42-op_in_range

	.globl	op_either
	.p2align	4
	.type	op_either,@function
op_either:
	testq	%rdi, %rdi
	setne	%al
	cmpq	%rdx, %rsi
	setbe	%r8b
	testb	%r8b, %al
	jne	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end43:
	.size	op_either, .Lfunc_end43-op_either

	.globl	op_both
	.p2align	4
	.type	op_both,@function
op_both:
	cmpl	$3, %edi
	setl	%al
	cmpl	$-1, %esi
	setge	%r8b
	orb	%al, %r8b
	jne	.LBB44_2
	jmp	_JIT_JUMP_TARGET
.LBB44_2:
	incq	%rdi
	jmp	_JIT_CONTINUE
.Lfunc_end44:
	.size	op_both, .Lfunc_end44-op_both

	.globl	op_add_checked
	.p2align	4
	.type	op_add_checked,@function
op_add_checked:
	movq	%rdi, %rax
	addq	%rsi, %rax
	jno	.LBB45_2
	jmp	_JIT_JUMP_TARGET
.LBB45_2:
	movq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end45:
	.size	op_add_checked, .Lfunc_end45-op_add_checked

	.globl	op_cases
	.p2align	4
	.type	op_cases,@function
op_cases:
	cmpq	$9, %rdi
	je	.LBB46_5
	movq	%rdx, %rax
	cmpq	$5, %rdi
	je	.LBB46_4
	movq	%rdi, %rax
	cmpq	$1, %rdi
	jne	.LBB46_4
	movq	%rsi, %rax
.LBB46_4:
	movq	%rax, %rdi
	jmp	_JIT_CONTINUE
.LBB46_5:
	movl	$9, %edi
	jmp	_JIT_JUMP_TARGET
.Lfunc_end46:
	.size	op_cases, .Lfunc_end46-op_cases

	.globl	op_index
	.p2align	4
	.type	op_index,@function
op_index:
	movq	(%rcx,%rdx,8), %rdi
	addq	16(%rcx,%rsi,8), %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end47:
	.size	op_index, .Lfunc_end47-op_index

	.globl	op_store_constants
	.p2align	4
	.type	op_store_constants,@function
op_store_constants:
	movq	$0, (%rcx)
	movq	$-1, 8(%rcx)
	movq	$5, 24(%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end48:
	.size	op_store_constants, .Lfunc_end48-op_store_constants

	.globl	op_store_bytes
	.p2align	4
	.type	op_store_bytes,@function
op_store_bytes:
	movb	$1, (%rcx,%rsi)
	movl	$0, (%rcx,%rdx,4)
	jmp	_JIT_CONTINUE
.Lfunc_end49:
	.size	op_store_bytes, .Lfunc_end49-op_store_bytes

	.globl	op_increment
	.p2align	4
	.type	op_increment,@function
op_increment:
	movq	8(%rcx), %rdi
	incq	%rdi
	movq	%rdi, 8(%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end50:
	.size	op_increment, .Lfunc_end50-op_increment

	.globl	op_set_flag
	.p2align	4
	.type	op_set_flag,@function
op_set_flag:
	orb	$1, 1(%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end51:
	.size	op_set_flag, .Lfunc_end51-op_set_flag

	.globl	op_swap
	.p2align	4
	.type	op_swap,@function
op_swap:
	movq	(%rcx), %rax
	movq	8(%rcx), %r8
	movq	%r8, (%rcx)
	movq	%rax, 8(%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end52:
	.size	op_swap, .Lfunc_end52-op_swap

	.globl	op_copy
	.p2align	4
	.type	op_copy,@function
op_copy:
	movups	(%rcx), %xmm2
	movups	%xmm2, 32(%rcx)
	jmp	_JIT_CONTINUE
.Lfunc_end53:
	.size	op_copy, .Lfunc_end53-op_copy

	.globl	op_load_if
	.p2align	4
	.type	op_load_if,@function
op_load_if:
	testq	%rsi, %rsi
	je	_JIT_CONTINUE
	movq	(%rcx), %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end54:
	.size	op_load_if, .Lfunc_end54-op_load_if

	.globl	op_count_down
	.p2align	4
	.type	op_count_down,@function
op_count_down:
	decl	(%rcx)
	jne	_JIT_CONTINUE
	jmp	_JIT_JUMP_TARGET
.Lfunc_end55:
	.size	op_count_down, .Lfunc_end55-op_count_down

	.globl	op_sum
	.p2align	4
	.type	op_sum,@function
op_sum:
	testq	%rsi, %rsi
	je	_JIT_CONTINUE
	xorl	%eax, %eax
	.p2align	4
.LBB56_2:
	addq	(%rcx,%rax,8), %rdi
	incq	%rax
	cmpq	%rax, %rsi
	jne	.LBB56_2
	jmp	_JIT_CONTINUE
.Lfunc_end56:
	.size	op_sum, .Lfunc_end56-op_sum

	.globl	op_fill
	.p2align	4
	.type	op_fill,@function
op_fill:
	testq	%rsi, %rsi
	je	_JIT_CONTINUE
	xorl	%eax, %eax
	.p2align	4
.LBB57_2:
	leaq	(%rdi,%rax), %r8
	movq	%r8, (%rcx,%rax,8)
	incq	%rax
	cmpq	%rax, %rsi
	jne	.LBB57_2
	jmp	_JIT_CONTINUE
.Lfunc_end57:
	.size	op_fill, .Lfunc_end57-op_fill

	.globl	op_find
	.p2align	4
	.type	op_find,@function
op_find:
	xorl	%edi, %edi
	testq	%rsi, %rsi
	je	_JIT_CONTINUE
	.p2align	4
.LBB58_1:
	cmpq	%rdx, (%rcx,%rdi,8)
	je	_JIT_CONTINUE
	incq	%rdi
	cmpq	%rdi, %rsi
	jne	.LBB58_1
	movq	%rsi, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end58:
	.size	op_find, .Lfunc_end58-op_find

	.globl	op_length
	.p2align	4
	.type	op_length,@function
op_length:
	movq	$-1, %rdi
	.p2align	4
.LBB59_1:
	cmpb	$0, 1(%rcx,%rdi)
	leaq	1(%rdi), %rdi
	jne	.LBB59_1
	jmp	_JIT_CONTINUE
.Lfunc_end59:
	.size	op_length, .Lfunc_end59-op_length

	.globl	op_walk
	.p2align	4
	.type	op_walk,@function
op_walk:
	testq	%rcx, %rcx
	je	_JIT_CONTINUE
	movq	%rcx, %rax
	.p2align	4
.LBB60_2:
	incq	%rdi
	movq	(%rax), %rax
	testq	%rax, %rax
	jne	.LBB60_2
	jmp	_JIT_CONTINUE
.Lfunc_end60:
	.size	op_walk, .Lfunc_end60-op_walk

	.globl	op_count_bits
	.p2align	4
	.type	op_count_bits,@function
op_count_bits:
	xorl	%edi, %edi
	testq	%rsi, %rsi
	je	_JIT_CONTINUE
	movq	%rsi, %rax
	.p2align	4
.LBB61_2:
	movq	%rax, %r8
	incq	%rdi
	decq	%rax
	andq	%r8, %rax
	jne	.LBB61_2
	jmp	_JIT_CONTINUE
.Lfunc_end61:
	.size	op_count_bits, .Lfunc_end61-op_count_bits

	.globl	op_gcd
	.p2align	4
	.type	op_gcd,@function
op_gcd:
	movq	%rdx, %r8
	movq	%rdi, %rax
	testq	%rsi, %rsi
	je	.LBB62_1
	movq	%rsi, %rdx
	.p2align	4
.LBB62_3:
	movq	%rdx, %rdi
	xorl	%edx, %edx
	divq	%rdi
	movq	%rdi, %rax
	testq	%rdx, %rdx
	jne	.LBB62_3
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.LBB62_1:
	movq	%rax, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
.Lfunc_end62:
	.size	op_gcd, .Lfunc_end62-op_gcd

	.globl	op_power
	.p2align	4
	.type	op_power,@function
op_power:
	testq	%rsi, %rsi
	je	.LBB63_1
	movl	$1, %r8d
	movq	%rsi, %r9
	movl	$1, %eax
	.p2align	4
.LBB63_4:
	testb	$1, %r9b
	movq	%rdi, %r10
	cmoveq	%r8, %r10
	imulq	%r10, %rax
	shrq	%r9
	imulq	%rdi, %rdi
	testq	%r9, %r9
	jne	.LBB63_4
	movq	%rax, %rdi
	jmp	_JIT_CONTINUE
.LBB63_1:
	movl	$1, %eax
	movq	%rax, %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end63:
	.size	op_power, .Lfunc_end63-op_power

	.section	".note.GNU-stack","",@progbits
