	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movabsq	$_JIT_OPARG_16, %rax
	testw	%ax, %ax
	je	.L_JIT_CONTINUE
# %bb.1:
	pushq	%rax
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %ebx
	movq	vm_free@GOTPCREL(%rip), %r15
.LBB0_2:                                # =>This Inner Loop Header: Depth=1
	movq	-8(%r13), %rdi
	testb	$1, %dil
	jne	.LBB0_6
# %bb.3:                                #   in Loop: Header=BB0_2 Depth=1
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.LBB0_6
# %bb.4:                                #   in Loop: Header=BB0_2 Depth=1
	decq	%rax
	movq	%rax, (%rdi)
	jne	.LBB0_6
# %bb.5:                                #   in Loop: Header=BB0_2 Depth=1
	callq	*%r15
.LBB0_6:                                #   in Loop: Header=BB0_2 Depth=1
	addq	$-8, %r13
	decq	%rbx
	jne	.LBB0_2
# %bb.7:
	addq	$8, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
