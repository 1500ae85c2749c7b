	.macosx_version_min 10, 4
	.section	__TEXT,__text,regular,pure_instructions
	.section	__TEXT,__literal16,16byte_literals
	.p2align	4, 0x0                          ## -- Begin function _JIT_ENTRY
LCPI0_0:
	.quad	0x7fffffffffffffff              ## double NaN
	.quad	0x7fffffffffffffff              ## double NaN
	.section	__TEXT,__literal8,8byte_literals
	.p2align	3, 0x0
LCPI0_1:
	.quad	0x4076880000000000              ## double 360.5
LCPI0_2:
	.quad	0x3f91df46a2529d39              ## double 0.017453292519943295
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ## @_JIT_ENTRY
## %bb.0:
	pushq	%rbp
	movq	%rsp, %rbp
	movq	-8(%r13), %rax
	testb	$1, %al
	jne	LBB0_4
## %bb.1:
	cmpq	$0, 8(%rax)
	jne	LBB0_4
## %bb.2:
	movsd	32(%rax), %xmm0                 ## xmm0 = mem[0],zero
	movapd	LCPI0_0(%rip), %xmm1            ## xmm1 = [NaN,NaN]
	andpd	%xmm0, %xmm1
	movsd	LCPI0_1(%rip), %xmm2            ## xmm2 = [3.605E+2,0.0E+0]
	ucomisd	%xmm1, %xmm2
	jae	LBB0_3
# JIT: COLD ####################################################################
LBB0_4:
	popq	%rbp
	jmp	__JIT_JUMP_TARGET               ## TAILCALL
# JIT: HOT #####################################################################
LBB0_3:
	mulsd	LCPI0_2(%rip), %xmm0
	movsd	%xmm0, 32(%rax)
	popq	%rbp
L_JIT_CONTINUE:
                                        ## -- End function
.subsections_via_symbols
