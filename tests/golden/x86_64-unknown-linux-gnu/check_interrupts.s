	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	(%r14), %rax
	testq	%rax, %rax
	je	.L_JIT_CONTINUE
# %bb.1:
	pushq	%rax
	lock		decq	(%r14)
	movq	%r13, (%r12)
	movq	%r14, %rdi
	callq	*vm_poll@GOTPCREL(%rip)
	testq	%rax, %rax
	leaq	8(%rsp), %rsp
	je	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
# %bb.2:
	movq	$6, 8(%r14)
	jmp	_JIT_ERROR_TARGET               # TAILCALL
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
