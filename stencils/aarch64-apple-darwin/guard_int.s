	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	ldurb	w8, [x21, #-8]
	tbnz	w8, #0, LBB0_2
; %bb.1:
	b	__JIT_JUMP_TARGET
LBB0_2:
	b	__JIT_CONTINUE
                                        ; -- End function
.subsections_via_symbols
