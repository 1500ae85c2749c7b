	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	16(%r14), %rdi
	movabsq	$_JIT_OPARG_16, %rax
	movzwl	%ax, %eax
	cmpq	%rax, %rdi
	jbe	_JIT_CONTINUE                   # TAILCALL
# %bb.1:
	pushq	%rax
	callq	*vm_fatal@GOTPCREL(%rip)
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
