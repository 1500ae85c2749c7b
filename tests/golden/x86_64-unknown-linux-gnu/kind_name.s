	.file	"-"
	.text
	.globl	_JIT_ENTRY                      # -- Begin function _JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rcx
	movl	$221, %eax
	testb	$1, %cl
	jne	.LBB0_2
# %bb.1:
	movq	8(%rcx), %rax
	movabsq	$.L.str, %rcx
	movsbq	(%rax,%rcx), %rax
	leaq	1(,%rax,2), %rax
.LBB0_2:
	movq	%rax, (%r13)
	addq	$8, %r13
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.type	.L.str,@object                  # @.str
	.section	.lrodata.str1.1,"aMSl",@progbits,1
.L.str:
	.asciz	"ftsirc"
	.size	.L.str, 7

	.section	".note.GNU-stack","",@progbits
	.addrsig
