	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	pushq	%rbp
	movq	%rsp, %rbp
	testb	$1, -8(%r13)
	jne	LBB0_2
# JIT: COLD ####################################################################
## %bb.1:
	popq	%rbp
	jmp	__JIT_JUMP_TARGET               ## TAILCALL
# JIT: HOT #####################################################################
LBB0_2:
	popq	%rbp
L_JIT_CONTINUE:
                                        ## -- End function
.subsections_via_symbols
