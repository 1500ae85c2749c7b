	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	pushq	%rax
	movabsq	$_JIT_OPARG_16, %rax
	cmpw	$5, %ax
	jae	.L_JIT_BLOCK_0
.LBB0_1:
	movzwl	%ax, %ebx
	movl	$1, %edi
	movq	%rbx, %rsi
	callq	*vm_allocate@GOTPCREL(%rip)
	testq	%rax, %rax
	je	.LBB0_7
# %bb.2:
	leal	(,%rbx,8), %ecx
	subq	%rcx, %r13
	movabsq	$_JIT_OPARG_16, %rcx
	testw	%cx, %cx
	je	.LBB0_5
# %bb.3:
	xorl	%ecx, %ecx
.LBB0_4:                                # =>This Inner Loop Header: Depth=1
	movq	(%r13,%rcx,8), %rdx
	movq	%rdx, 32(%rax,%rcx,8)
	incq	%rcx
	cmpq	%rcx, %rbx
	jne	.LBB0_4
	jmp	.LBB0_5
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
# %bb.6:
	popq	%rax
	jmp	_JIT_JUMP_TARGET                # TAILCALL
.LBB0_7:
	movq	$5, 8(%r14)
	popq	%rax
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.LBB0_5:
	movq	%rax, (%r13)
	addq	$8, %r13
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
