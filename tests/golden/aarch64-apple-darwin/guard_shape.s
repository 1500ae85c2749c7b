	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	add	x8, x20, w8, uxth #3
	ldr	x8, [x8, #16]
	tbz	w8, #0, L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	__JIT_JUMP_TARGET
# JIT: HOT #####################################################################
L_JIT_BLOCK_0:
; %bb.1:
	ldr	w8, [x8, #16]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x9, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x9, 0, lsl #16
	cmp	w8, w9
_CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_3:
	b.ne	0
L_JIT_CONTINUE:
                                        ; -- End function
.subsections_via_symbols
