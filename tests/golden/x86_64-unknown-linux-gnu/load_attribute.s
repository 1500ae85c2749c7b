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
	cmpq	$3, 8(%rdi)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movabsq	$_JIT_OPERAND0_32, %rax
	cmpl	%eax, 16(%rdi)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	movabsq	$_JIT_OPARG_16, %rax
	andl	$3, %eax
	movq	32(%rdi,%rax,8), %rax
	testb	$1, %al
	jne	.LBB0_6
# %bb.4:
	movq	(%rax), %rcx
	testq	%rcx, %rcx
	js	.LBB0_6
# %bb.5:
	incq	%rcx
	movq	%rcx, (%rax)
.LBB0_6:
	movq	%rax, -8(%r13)
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.L_JIT_CONTINUE
# %bb.7:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.L_JIT_CONTINUE
# %bb.8:
	pushq	%rax
	callq	*vm_free@GOTPCREL(%rip)
	addq	$8, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPARG_16
