	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	mov	x8, x21
	ldr	x9, [x8, #-8]!
	ldur	x10, [x8, #-8]
	and	w11, w10, w9
	tbz	w11, #0, L_JIT_BLOCK_0
; %bb.1:
	sub	x9, x9, #1
	adds	x9, x10, x9
	b.vc	LBB0_4
# JIT: COLD ####################################################################
; %bb.2:
	mov	w8, #3                          ; =0x3
	str	x8, [x22, #8]
	b	__JIT_ERROR_TARGET
L_JIT_BLOCK_0:
	b	__JIT_JUMP_TARGET
# JIT: HOT #####################################################################
LBB0_4:
	stur	x9, [x21, #-16]
	mov	x21, x8
L_JIT_CONTINUE:
                                        ; -- End function
.subsections_via_symbols
