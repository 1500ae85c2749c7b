	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	pushq	%rbp
	movq	%rsp, %rbp
	testb	$1, -8(%r13)
	jne	LBB0_2
## %bb.1:
	popq	%rbp
	jmp	__JIT_JUMP_TARGET               ## TAILCALL
LBB0_2:
	popq	%rbp
	jmp	__JIT_CONTINUE                  ## TAILCALL
                                        ## -- End function
.subsections_via_symbols
