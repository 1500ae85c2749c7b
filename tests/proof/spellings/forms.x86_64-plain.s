	.file	"forms.c"
	.text
	.globl	op_remainder
	.type	op_remainder, @function
op_remainder:
	movq	%rdi, %rax
	movq	%rdx, %r8
	movl	$0, %edx
	divq	%rsi
	movq	%rdx, %rdi
	movq	%r8, %rdx
	jmp	_JIT_CONTINUE
	.size	op_remainder, .-op_remainder
	.globl	op_negate
	.type	op_negate, @function
op_negate:
	movapd	%xmm0, %xmm2
	xorpd	.LC0(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negate, .-op_negate
	.globl	op_negate_product
	.type	op_negate_product, @function
op_negate_product:
	movapd	%xmm0, %xmm2
	mulsd	%xmm0, %xmm2
	xorpd	.LC0(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negate_product, .-op_negate_product
	.globl	op_magnitude
	.type	op_magnitude, @function
op_magnitude:
	movapd	%xmm0, %xmm2
	andpd	.LC1(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_magnitude, .-op_magnitude
	.globl	op_negative
	.type	op_negative, @function
op_negative:
	movapd	%xmm0, %xmm2
	andpd	.LC1(%rip), %xmm2
	movq	%xmm2, %rax
	movq	%rax, %xmm2
	xorpd	.LC0(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_negative, .-op_negative
	.globl	op_copy_sign
	.type	op_copy_sign, @function
op_copy_sign:
	movq	.LC0(%rip), %xmm2
	movapd	%xmm2, %xmm3
	andnpd	%xmm0, %xmm3
	andpd	%xmm1, %xmm2
	orpd	%xmm3, %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_copy_sign, .-op_copy_sign
	.globl	op_copy_sign_by_xor
	.type	op_copy_sign_by_xor, @function
op_copy_sign_by_xor:
	movq	.LC0(%rip), %xmm2
	movapd	%xmm2, %xmm3
	andnpd	%xmm0, %xmm3
	andpd	%xmm1, %xmm2
	orpd	%xmm3, %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_copy_sign_by_xor, .-op_copy_sign_by_xor
	.globl	op_copy_single_sign
	.type	op_copy_single_sign, @function
op_copy_single_sign:
	pxor	%xmm5, %xmm5
	cvtsd2ss	%xmm0, %xmm5
	pxor	%xmm4, %xmm4
	cvtsd2ss	%xmm1, %xmm4
	movss	.LC2(%rip), %xmm2
	movaps	%xmm2, %xmm3
	andnps	%xmm5, %xmm3
	andps	%xmm4, %xmm2
	orps	%xmm3, %xmm2
	movss	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_copy_single_sign, .-op_copy_single_sign
	.globl	op_diamond
	.type	op_diamond, @function
op_diamond:
	cmpq	%rsi, %rdi
	cmovb	%rdx, %rdi
	jmp	_JIT_CONTINUE
	.size	op_diamond, .-op_diamond
	.globl	op_shift_count
	.type	op_shift_count, @function
op_shift_count:
	movq	%rcx, %rax
	movl	%esi, %ecx
	salq	%cl, %rdi
	movq	%rax, %rcx
	jmp	_JIT_CONTINUE
	.size	op_shift_count, .-op_shift_count
	.globl	op_narrow
	.type	op_narrow, @function
op_narrow:
	leal	(%rdi,%rdi,2), %eax
	leal	(%rax,%rsi), %edi
	jmp	_JIT_CONTINUE
	.size	op_narrow, .-op_narrow
	.globl	op_narrow_product
	.type	op_narrow_product, @function
op_narrow_product:
	imull	%esi, %edi
	jmp	_JIT_CONTINUE
	.size	op_narrow_product, .-op_narrow_product
	.globl	op_narrow_signed
	.type	op_narrow_signed, @function
op_narrow_signed:
	sarl	$3, %edi
	movslq	%edi, %rdi
	jmp	_JIT_CONTINUE
	.size	op_narrow_signed, .-op_narrow_signed
	.globl	op_narrow_comparison
	.type	op_narrow_comparison, @function
op_narrow_comparison:
	cmpl	%esi, %edi
	jl	.L17
	jmp	_JIT_CONTINUE
.L17:
	jmp	_JIT_JUMP_TARGET
	.size	op_narrow_comparison, .-op_narrow_comparison
	.globl	op_commuted
	.type	op_commuted, @function
op_commuted:
	movq	%rdi, %rax
	movq	%rsi, %rdi
	imulq	%rdx, %rdi
	addq	%rax, %rdi
	jmp	_JIT_CONTINUE
	.size	op_commuted, .-op_commuted
	.globl	op_mirrored
	.type	op_mirrored, @function
op_mirrored:
	cmpq	%rsi, %rdi
	jb	.L21
	jmp	_JIT_CONTINUE
.L21:
	jmp	_JIT_JUMP_TARGET
	.size	op_mirrored, .-op_mirrored
	.globl	op_multiply
	.type	op_multiply, @function
op_multiply:
	leaq	(%rdi,%rdi,2), %rax
	movq	%rax, %rdi
	salq	$4, %rdi
	subq	%rax, %rdi
	jmp	_JIT_CONTINUE
	.size	op_multiply, .-op_multiply
	.globl	op_symbol_offset
	.type	op_symbol_offset, @function
op_symbol_offset:
	movq	table(,%rsi,8), %rdi
	jmp	_JIT_CONTINUE
	.size	op_symbol_offset, .-op_symbol_offset
	.globl	op_pool
	.type	op_pool, @function
op_pool:
	movapd	%xmm0, %xmm2
	divsd	.LC3(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_pool, .-op_pool
	.globl	op_pool_mask
	.type	op_pool_mask, @function
op_pool_mask:
	movapd	%xmm0, %xmm2
	andpd	.LC1(%rip), %xmm2
	movsd	%xmm2, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_pool_mask, .-op_pool_mask
	.globl	op_stored_immediate
	.type	op_stored_immediate, @function
op_stored_immediate:
	movq	$0, (%rcx)
	jmp	_JIT_CONTINUE
	.size	op_stored_immediate, .-op_stored_immediate
	.globl	op_spilled
	.type	op_spilled, @function
op_spilled:
	addq	%rsi, %rdi
	imulq	%rdx, %rdi
	jmp	_JIT_CONTINUE
	.size	op_spilled, .-op_spilled
	.globl	op_same_in_each_arm
	.type	op_same_in_each_arm, @function
op_same_in_each_arm:
	leaq	16(%rcx), %rax
	jmp	.L31
.L34:
	movq	%rdi, (%rcx)
.L30:
	addq	$8, %rax
	cmpq	%rdx, (%rax)
	je	.L33
.L31:
	cmpq	$0, (%rax)
	jne	.L34
	movq	%rsi, 8(%rcx)
	jmp	.L30
.L33:
	jmp	_JIT_CONTINUE
	.size	op_same_in_each_arm, .-op_same_in_each_arm
	.globl	op_sibling
	.type	op_sibling, @function
op_sibling:
	movq	%rdi, %rax
	movq	%rdx, %rdi
.L36:
	movq	%rsi, %r8
	andq	(%rcx,%rax,8), %r8
	xorq	%r8, %rax
	cmpq	%rdi, %rax
	jne	.L36
	movq	%rdi, %rdx
	jmp	_JIT_CONTINUE
	.size	op_sibling, .-op_sibling
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	0
	.long	-2147483648
	.long	0
	.long	0
	.align 16
.LC1:
	.long	-1
	.long	2147483647
	.long	0
	.long	0
	.align 16
.LC2:
	.long	-2147483648
	.long	0
	.long	0
	.long	0
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC3:
	.long	-1717986918
	.long	1069128089
	.section	.note.GNU-stack,"",@progbits
