	.build_version macos, 11, 0
	.section	__TEXT,__literal8,8byte_literals
	.p2align	3, 0x0                          ; -- Begin function _JIT_ENTRY
lCPI0_0:
	.quad	0x4076880000000000              ; double 360.5
lCPI0_1:
	.quad	0x3f91df46a2529d39              ; double 0.017453292519943295
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	ldur	x8, [x21, #-8]
	tbz	w8, #0, L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	__JIT_JUMP_TARGET
# JIT: HOT #####################################################################
L_JIT_BLOCK_0:
; %bb.1:
	ldr	x9, [x8, #8]
_CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	cbnz	x9, 0
; %bb.2:
	ldr	d0, [x8, #32]
	fabs	d1, d0
	adrp	x9, lCPI0_0@PAGE
	ldr	d2, [x9, lCPI0_0@PAGEOFF]
	fcmp	d1, d2
_CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.hi	0
LBB0_4:
	adrp	x9, lCPI0_1@PAGE
	ldr	d1, [x9, lCPI0_1@PAGEOFF]
	fmul	d0, d0, d1
	str	d0, [x8, #32]
L_JIT_CONTINUE:
                                        ; -- End function
.subsections_via_symbols
