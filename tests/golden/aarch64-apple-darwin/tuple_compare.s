	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	ldur	x19, [x21, #-16]
	tbnz	w19, #0, L_JIT_BLOCK_0
; %bb.1:
	ldr	x8, [x19, #8]
	cmp	x8, #1
_CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ne	0
; %bb.2:
	ldur	x23, [x21, #-8]
	tbnz	w23, #0, L_JIT_BLOCK_0
; %bb.3:
	ldr	x8, [x23, #8]
	cmp	x8, #1
_CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.ne	0
; %bb.4:
	ldr	x24, [x19, #24]
	ldr	x8, [x23, #24]
	cmp	x24, x8
	cset	w0, eq
	ccmp	x24, #0, #4, eq
	b.ne	L_JIT_BLOCK_1
LBB0_8:
	mov	w8, #1                          ; =0x1
	orr	w8, w8, w0, lsl #1
	str	x8, [x21], #8
	b	L_JIT_CONTINUE
L_JIT_BLOCK_1:
; %bb.5:
	stp	x29, x30, [sp, #-16]!           ; 16-byte Folded Spill
	mov	x29, sp
	mov	w25, #4                         ; =0x4
LBB0_6:                                 ; =>This Inner Loop Header: Depth=1
	ldr	x0, [x19, x25, lsl #3]
	ldr	x1, [x23, x25, lsl #3]
	bl	_same
	sub	x8, x25, #3
	add	x25, x25, #1
	cmp	w0, #0
	ccmp	x8, x24, #2, ne
	b.lo	LBB0_6
; %bb.7:
	ldp	x29, x30, [sp], #16             ; 16-byte Folded Reload
	b	LBB0_8
# JIT: COLD ####################################################################
L_JIT_BLOCK_0:
	b	__JIT_JUMP_TARGET
                                        ; -- End function
	.p2align	2                               ; -- Begin function same
_same:                                  ; @same
; %bb.0:
	cmp	x0, x1
	b.ne	LBB1_2
; %bb.1:
	mov	w0, #1                          ; =0x1
	ret
LBB1_2:
	tbnz	w0, #0, LBB1_5
; %bb.3:
	ldr	x8, [x0, #8]
	and	x9, x1, #0x1
	orr	x8, x8, x9
	cbnz	x8, LBB1_5
; %bb.4:
	ldr	x8, [x1, #8]
	cbz	x8, LBB1_6
LBB1_5:
	mov	w0, #0                          ; =0x0
	ret
LBB1_6:
	ldr	d0, [x0, #32]
	ldr	d1, [x1, #32]
	fcmp	d0, d1
	cset	w0, eq
	ret
# JIT: HOT #####################################################################
L_JIT_CONTINUE:
                                        ; -- End function
.subsections_via_symbols
