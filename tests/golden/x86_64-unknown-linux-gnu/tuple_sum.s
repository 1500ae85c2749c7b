	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rax
	testb	$1, %al
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$1, 8(%rax)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movq	24(%rax), %rdx
	movl	$1, %ecx
	testq	%rdx, %rdx
	je	.LBB0_7
# %bb.3:
	xorl	%esi, %esi
.LBB0_4:                                # =>This Inner Loop Header: Depth=1
	movq	32(%rax,%rsi,8), %rdi
	testb	$1, %dil
	je	_JIT_JUMP_TARGET                # TAILCALL
# %bb.5:                                #   in Loop: Header=BB0_4 Depth=1
	decq	%rdi
	addq	%rdi, %rcx
	jo	_JIT_JUMP_TARGET                # TAILCALL
# %bb.6:                                #   in Loop: Header=BB0_4 Depth=1
	incq	%rsi
	cmpq	%rsi, %rdx
	jne	.LBB0_4
.LBB0_7:
	movq	%rcx, (%r13)
	addq	$8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
