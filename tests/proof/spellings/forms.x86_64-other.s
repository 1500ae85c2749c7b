	.file	"forms.c"
	.text
	.globl	op_remainder
	.type	op_remainder, @function
op_remainder:
	movq	%rdx, %r8
	movq	%rdi, %rax
	movl	$0, %edx
	divq	%rsi
	imulq	%rsi, %rax
	subq	%rax, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
	.size	op_remainder, .-op_remainder
	.globl	op_negate
	.type	op_negate, @function
op_negate:
	movq	%xmm0, %rax
	btcq	$63, %rax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negate, .-op_negate
	.globl	op_negate_product
	.type	op_negate_product, @function
op_negate_product:
	movapd	%xmm0, %xmm2
	mulsd	%xmm0, %xmm2
	movq	%xmm2, %rax
	movabsq	$-9223372036854775808, %r8
	addq	%r8, %rax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negate_product, .-op_negate_product
	.globl	op_magnitude
	.type	op_magnitude, @function
op_magnitude:
	movq	%xmm0, %rax
	btrq	$63, %rax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_magnitude, .-op_magnitude
	.globl	op_negative
	.type	op_negative, @function
op_negative:
	movq	%xmm0, %rax
	btsq	$63, %rax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negative, .-op_negative
	.globl	op_copy_sign
	.type	op_copy_sign, @function
op_copy_sign:
	movq	%xmm1, %rax
	movq	%xmm0, %r8
	btrq	$63, %r8
	movabsq	$-9223372036854775808, %r9
	andq	%rax, %r9
	orq	%r9, %r8
	movq	%r8, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_copy_sign, .-op_copy_sign
	.globl	op_copy_sign_by_xor
	.type	op_copy_sign_by_xor, @function
op_copy_sign_by_xor:
	movq	%rdx, %r8
	movq	%xmm1, %rdx
	movq	%xmm0, %r9
	movq	%r9, %rax
	xorq	%rdx, %rax
	movabsq	$-9223372036854775808, %r10
	andq	%r10, %rax
	xorq	%r9, %rax
	movq	%rax, (%rcx)
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
	.size	op_copy_sign_by_xor, .-op_copy_sign_by_xor
	.globl	op_copy_single_sign
	.type	op_copy_single_sign, @function
op_copy_single_sign:
	pxor	%xmm2, %xmm2
	cvtsd2ss	%xmm0, %xmm2
	movd	%xmm2, %eax
	andl	$2147483647, %eax
	pxor	%xmm3, %xmm3
	cvtsd2ss	%xmm1, %xmm3
	movd	%xmm3, %r8d
	andl	$-2147483648, %r8d
	orl	%r8d, %eax
	movl	%eax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_copy_single_sign, .-op_copy_single_sign
	.globl	op_diamond
	.type	op_diamond, @function
op_diamond:
	cmpq	%rsi, %rdi
	jnb	.L10
	movq	%rdx, %rdi
.L10:
	jmp	_JIT_CONTINUE
	.size	op_diamond, .-op_diamond
	.globl	op_shift_count
	.type	op_shift_count, @function
op_shift_count:
	movq	%rcx, %rax
	movq	%rsi, %rcx
	andl	$63, %ecx
	salq	%cl, %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
	.size	op_shift_count, .-op_shift_count
	.globl	op_narrow
	.type	op_narrow, @function
op_narrow:
	leaq	(%rdi,%rdi,2), %rdi
	addq	%rsi, %rdi
	movl	%edi, %edi
	jmp	_JIT_CONTINUE
	.size	op_narrow, .-op_narrow
	.globl	op_narrow_product
	.type	op_narrow_product, @function
op_narrow_product:
	imulq	%rsi, %rdi
	movl	%edi, %edi
	jmp	_JIT_CONTINUE
	.size	op_narrow_product, .-op_narrow_product
	.globl	op_narrow_signed
	.type	op_narrow_signed, @function
op_narrow_signed:
	movslq	%edi, %rdi
	sarq	$3, %rdi
	jmp	_JIT_CONTINUE
	.size	op_narrow_signed, .-op_narrow_signed
	.globl	op_narrow_comparison
	.type	op_narrow_comparison, @function
op_narrow_comparison:
	movq	%rsi, %r8
	movslq	%edi, %rsi
	movslq	%r8d, %rax
	cmpq	%rax, %rsi
	jl	.L17
	movq	%r8, %rsi
	jmp	_JIT_CONTINUE
.L17:
	movq	%r8, %rsi
	jmp	_JIT_JUMP_TARGET
	.size	op_narrow_comparison, .-op_narrow_comparison
	.globl	op_commuted
	.type	op_commuted, @function
op_commuted:
	movq	%rdx, %rax
	imulq	%rsi, %rax
	addq	%rax, %rdi
	jmp	_JIT_CONTINUE
	.size	op_commuted, .-op_commuted
	.globl	op_mirrored
	.type	op_mirrored, @function
op_mirrored:
	movq	%rsi, %rax
	cmpq	%rax, %rdi
	jb	.L21
	jmp	_JIT_CONTINUE
.L21:
	jmp	_JIT_JUMP_TARGET
	.size	op_mirrored, .-op_mirrored
	.globl	op_multiply
	.type	op_multiply, @function
op_multiply:
	movq	%rdi, %rax
	movl	$45, %edi
	movslq	%edi, %rdi
	imulq	%rax, %rdi
	jmp	_JIT_CONTINUE
	.size	op_multiply, .-op_multiply
	.globl	op_symbol_offset
	.type	op_symbol_offset, @function
op_symbol_offset:
	leaq	table(,%rsi,8), %rax
	movq	(%rax), %rdi
	jmp	_JIT_CONTINUE
	.size	op_symbol_offset, .-op_symbol_offset
	.globl	op_pool
	.type	op_pool, @function
op_pool:
	movabsq	$4591870180066957722, %rax
	movapd	%xmm0, %xmm2
	movq	%rax, %xmm3
	divsd	%xmm3, %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_pool, .-op_pool
	.globl	op_pool_mask
	.type	op_pool_mask, @function
op_pool_mask:
	movq	%xmm0, %rax
	addq	%rax, %rax
	shrq	%rax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_pool_mask, .-op_pool_mask
	.globl	op_stored_immediate
	.type	op_stored_immediate, @function
op_stored_immediate:
	movl	$0, %eax
	movq	%rax, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_stored_immediate, .-op_stored_immediate
	.globl	op_spilled
	.type	op_spilled, @function
op_spilled:
	pushq	%r13
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	movq	%rsi, %rbp
	movq	%rdx, %r12
	movq	%rcx, %r13
	leaq	(%rdi,%rsi), %rbx
	imulq	%r12, %rbx
	movq	%rbx, %rdi
	movq	%r13, %rcx
	movq	%r12, %rdx
	movq	%rbp, %rsi
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	jmp	_JIT_CONTINUE
	.size	op_spilled, .-op_spilled
	.globl	op_same_in_each_arm
	.type	op_same_in_each_arm, @function
op_same_in_each_arm:
	movl	$2, %eax
	jmp	.L32
.L35:
	movq	%rdi, (%rcx)
	addq	$1, %rax
.L31:
	cmpq	%rdx, (%rcx,%rax,8)
	je	.L34
.L32:
	cmpq	$0, (%rcx,%rax,8)
	jne	.L35
	addq	$1, %rax
	movq	%rsi, 8(%rcx)
	jmp	.L31
.L34:
	jmp	_JIT_CONTINUE
	.size	op_same_in_each_arm, .-op_same_in_each_arm
	.globl	op_sibling
	.type	op_sibling, @function
op_sibling:
	movq	%rdi, %r8
	movq	%rdx, %rdi
	leaq	0(,%r8,8), %rax
.L37:
	movq	%rsi, %rdx
	andq	(%rcx,%rax), %rdx
	xorq	%rdx, %r8
	leaq	0(,%r8,8), %rax
	cmpq	%rdi, %r8
	jne	.L37
	movq	%rdi, %rdx
	jmp	_JIT_CONTINUE
	.size	op_sibling, .-op_sibling
	.section	.note.GNU-stack,"",@progbits
