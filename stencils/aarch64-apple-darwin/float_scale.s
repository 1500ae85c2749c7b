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
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, LBB0_3
; %bb.1:
	ldr	x9, [x8, #8]
	cbnz	x9, LBB0_3
; %bb.2:
	ldr	d0, [x8, #32]
	fabs	d1, d0
Lloh0:
	adrp	x9, lCPI0_0@PAGE
Lloh1:
	ldr	d2, [x9, lCPI0_0@PAGEOFF]
	fcmp	d1, d2
	b.ls	LBB0_4
LBB0_3:
	b	__JIT_JUMP_TARGET
LBB0_4:
Lloh2:
	adrp	x9, lCPI0_1@PAGE
Lloh3:
	ldr	d1, [x9, lCPI0_1@PAGEOFF]
	fmul	d0, d0, d1
	str	d0, [x8, #32]
	b	__JIT_CONTINUE
	.loh AdrpLdr	Lloh0, Lloh1
	.loh AdrpLdr	Lloh2, Lloh3
                                        ; -- End function
.subsections_via_symbols
