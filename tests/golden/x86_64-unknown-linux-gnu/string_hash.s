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
	cmpq	$2, 8(%rax)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movq	24(%rax), %rdx
	movabsq	$_JIT_OPERAND0_32, %rcx
	testq	%rdx, %rdx
	je	.LBB0_5
# %bb.3:
	xorl	%esi, %esi
.LBB0_4:                                # =>This Inner Loop Header: Depth=1
	movl	%ecx, %edi
	shll	$5, %edi
	subl	%ecx, %edi
	movzbl	32(%rax,%rsi), %ecx
	addl	%edi, %ecx
	incq	%rsi
	cmpq	%rsi, %rdx
	jne	.LBB0_4
.LBB0_5:
	shrl	%ecx
	orl	$1, %ecx
	movq	%rcx, (%r13)
	addq	$8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
