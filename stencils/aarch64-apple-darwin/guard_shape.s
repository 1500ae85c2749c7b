	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
Lloh0:
	adrp	x8, __JIT_OPARG_16@GOTPAGE
Lloh1:
	ldr	x8, [x8, __JIT_OPARG_16@GOTPAGEOFF]
	add	x8, x20, w8, uxth #3
	ldr	x8, [x8, #16]
	tbnz	w8, #0, LBB0_3
; %bb.1:
	ldr	w8, [x8, #16]
Lloh2:
	adrp	x9, __JIT_OPERAND0_32@GOTPAGE
Lloh3:
	ldr	x9, [x9, __JIT_OPERAND0_32@GOTPAGEOFF]
	cmp	w8, w9
	b.ne	LBB0_3
; %bb.2:
	b	__JIT_CONTINUE
LBB0_3:
	b	__JIT_JUMP_TARGET
	.loh AdrpLdrGot	Lloh0, Lloh1
	.loh AdrpLdrGot	Lloh2, Lloh3
                                        ; -- End function
.subsections_via_symbols
