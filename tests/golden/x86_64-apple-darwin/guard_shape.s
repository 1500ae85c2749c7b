	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ## -- Begin function _JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	pushq	%rbp
	movq	%rsp, %rbp
	movzwl	__JIT_OPARG_16@GOTPCREL(%rip), %eax
	movq	16(%r12,%rax,8), %rax
	testb	$1, %al
	jne	LBB0_2
## %bb.1:
	movl	16(%rax), %eax
	cmpl	__JIT_OPERAND0_32@GOTPCREL(%rip), %eax
	je	L_JIT_BLOCK_0
# JIT: COLD ####################################################################
LBB0_2:
	popq	%rbp
	jmp	__JIT_JUMP_TARGET               ## TAILCALL
# JIT: HOT #####################################################################
L_JIT_BLOCK_0:
## %bb.3:
	popq	%rbp
L_JIT_CONTINUE:
                                        ## -- End function
.subsections_via_symbols
