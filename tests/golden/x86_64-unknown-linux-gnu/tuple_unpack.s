	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rdi
	testb	$1, %dil
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$1, 8(%rdi)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movq	24(%rdi), %rax
	movabsq	$_JIT_OPARG_16, %rcx
	movzwl	%cx, %ecx
	cmpq	%rcx, %rax
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	pushq	%rax
	addq	$-8, %r13
	movabsq	$_JIT_OPARG_16, %rcx
	testw	%cx, %cx
	je	.LBB0_4
.LBB0_8:                                # =>This Inner Loop Header: Depth=1
	movq	24(%rdi,%rax,8), %rcx
	testb	$1, %cl
	jne	.LBB0_11
# %bb.9:                                #   in Loop: Header=BB0_8 Depth=1
	movq	(%rcx), %rdx
	testq	%rdx, %rdx
	js	.LBB0_11
# %bb.10:                               #   in Loop: Header=BB0_8 Depth=1
	incq	%rdx
	movq	%rdx, (%rcx)
.LBB0_11:                               #   in Loop: Header=BB0_8 Depth=1
	decq	%rax
	movq	%rcx, (%r13)
	addq	$8, %r13
	testq	%rax, %rax
	jne	.LBB0_8
.LBB0_4:
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_7
# %bb.5:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_7
# %bb.6:
	callq	*vm_free@GOTPCREL(%rip)
.LBB0_7:
	popq	%rax
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
