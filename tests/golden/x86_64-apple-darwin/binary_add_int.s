	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	-16(%r13), %rax
	movq	-8(%r13), %rcx
	movl	%eax, %edx
	andl	%ecx, %edx
	testb	$1, %dl
	je	LBB0_3
## %bb.1:
	decq	%rcx
	addq	%rcx, %rax
	jno	LBB0_2
# JIT: COLD ####################################################################
## %bb.4:
	movq	$3, 8(%r14)
	popq	%rbp
	jmp	__JIT_ERROR_TARGET              ## TAILCALL
LBB0_3:
	popq	%rbp
	jmp	__JIT_JUMP_TARGET               ## TAILCALL
# JIT: HOT #####################################################################
LBB0_2:
	movq	%rax, -16(%r13)
	addq	$-8, %r13
	popq	%rbp
L_JIT_CONTINUE:
                                        ## -- End function
.subsections_via_symbols
