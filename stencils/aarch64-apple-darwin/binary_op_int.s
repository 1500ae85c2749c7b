	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	mov	x8, x21
	ldr	x10, [x8, #-8]!
	ldur	x9, [x8, #-8]
	and	w11, w9, w10
	tbz	w11, #0, LBB0_23
; %bb.1:
	asr	x9, x9, #1
	asr	x10, x10, #1
Lloh0:
	adrp	x11, __JIT_OPARG_16@GOTPAGE
Lloh1:
	ldr	x11, [x11, __JIT_OPARG_16@GOTPAGEOFF]
	and	w12, w11, #0xffff
	cmp	w12, #3
	b.le	LBB0_7
; %bb.2:
	cmp	w12, #5
	b.le	LBB0_15
; %bb.3:
	cmp	w12, #6
	b.eq	LBB0_21
; %bb.4:
	cmp	w12, #7
	b.eq	LBB0_22
; %bb.5:
	cmp	w12, #8
	b.ne	LBB0_27
; %bb.6:
	cmp	x9, x10
	csel	x9, x9, x10, lo
	b	LBB0_25
LBB0_7:
	cmp	w12, #1
	b.gt	LBB0_11
; %bb.8:
	cbz	w12, LBB0_18
; %bb.9:
	cmp	w12, #1
	b.ne	LBB0_27
; %bb.10:
	sub	x9, x9, x10
	b	LBB0_25
LBB0_11:
	cmp	w12, #2
	b.eq	LBB0_19
; %bb.12:
	cmp	w12, #3
	b.ne	LBB0_27
; %bb.13:
	cbz	x10, LBB0_26
; %bb.14:
	udiv	x9, x9, x10
	b	LBB0_25
LBB0_15:
	cmp	w12, #4
	b.eq	LBB0_20
; %bb.16:
	cmp	w12, #5
	b.ne	LBB0_27
; %bb.17:
	orr	x9, x10, x9
	b	LBB0_25
LBB0_18:
	add	x9, x10, x9
	b	LBB0_25
LBB0_19:
	mul	x9, x10, x9
	b	LBB0_25
LBB0_20:
	and	x9, x10, x9
	b	LBB0_25
LBB0_21:
	eor	x9, x10, x9
	b	LBB0_25
LBB0_22:
	cmp	x10, #64
	b.lo	LBB0_24
LBB0_23:
	b	__JIT_JUMP_TARGET
LBB0_24:
	lsl	x9, x9, x10
LBB0_25:
	mov	w10, #1                         ; =0x1
	orr	x9, x10, x9, lsl #1
	stur	x9, [x21, #-16]
	mov	x21, x8
	b	__JIT_CONTINUE
LBB0_26:
	mov	w8, #3                          ; =0x3
	str	x8, [x22, #8]
	b	__JIT_ERROR_TARGET
LBB0_27:
	stp	x29, x30, [sp, #-16]!           ; 16-byte Folded Spill
	mov	x29, sp
	and	x0, x11, #0xffff
	bl	_vm_fatal
	.loh AdrpLdrGot	Lloh0, Lloh1
                                        ; -- End function
.subsections_via_symbols
