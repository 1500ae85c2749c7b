	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	ldurb	w8, [x21, #-8]
	tbnz	w8, #0, L_JIT_CONTINUE
# JIT: COLD ####################################################################
	b	__JIT_JUMP_TARGET
# JIT: HOT #####################################################################
L_JIT_CONTINUE:
                                        ; -- End function
.subsections_via_symbols
