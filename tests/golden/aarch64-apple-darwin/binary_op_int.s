	.build_version macos, 11, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__JIT_ENTRY                     ; -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
__JIT_ENTRY:                            ; @_JIT_ENTRY
; %bb.0:
	mov	x8, x21
	ldr	x11, [x8, #-8]!
	ldur	x9, [x8, #-8]
	and	w10, w9, w11
	tbz	w10, #0, L_JIT_BLOCK_0
; %bb.1:
	.alt_entry	"CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0"
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x10, 0
	and	w12, w10, #0xffff
	and	x0, x10, #0xffff
	cmp	w12, #13
	b.hi	LBB0_22
; %bb.2:
	asr	x9, x9, #1
	asr	x10, x11, #1
	adrp	x12, LJTI0_0@PAGE
	add	x12, x12, LJTI0_0@PAGEOFF
	adr	x13, LBB0_3
	ldrb	w14, [x12, x0]
	add	x13, x13, x14, lsl #2
	br	x13
LBB0_3:
	add	x9, x10, x9
	b	LBB0_20
LBB0_4:
	cmp	x9, x10
	cset	w9, eq
	b	LBB0_20
LBB0_5:
	and	x9, x10, x9
	b	LBB0_20
LBB0_6:
	cmp	x9, x10
	cset	w9, lt
	b	LBB0_20
LBB0_7:
	bic	x9, x9, x10
	b	LBB0_20
LBB0_8:
	mul	x9, x10, x9
	b	LBB0_20
LBB0_9:
	cbz	x10, LBB0_21
; %bb.10:
	udiv	x9, x9, x10
	b	LBB0_20
LBB0_11:
	cmp	x10, #64
	b.lo	LBB0_19
	b	__JIT_JUMP_TARGET
LBB0_13:
	sub	x9, x9, x10
	b	LBB0_20
LBB0_14:
	orr	x9, x10, x9
	b	LBB0_20
LBB0_15:
	add	x9, x10, x9
	lsr	x9, x9, #1
	b	LBB0_20
LBB0_16:
	eor	x9, x10, x9
	b	LBB0_20
LBB0_17:
	lsr	x10, x11, #1
	lsr	x9, x9, x10
	b	LBB0_20
LBB0_18:
	cmp	x9, x10
	csel	x9, x9, x10, lo
	b	LBB0_20
LBB0_19:
	lsl	x9, x9, x10
LBB0_20:
	mov	w10, #1                         ; =0x1
	orr	x9, x10, x9, lsl #1
	stur	x9, [x21, #-16]
	mov	x21, x8
	b	L_JIT_CONTINUE
# JIT: COLD ####################################################################
LBB0_21:
	mov	w8, #4                          ; =0x4
	str	x8, [x22, #8]
	b	__JIT_ERROR_TARGET
LBB0_22:
	stp	x29, x30, [sp, #-16]!           ; 16-byte Folded Spill
	mov	x29, sp
	bl	_vm_fatal
	brk	#1
L_JIT_BLOCK_0:
	b	__JIT_JUMP_TARGET
# JIT: HOT #####################################################################
L_JIT_CONTINUE:
	.section	__TEXT,__const
LJTI0_0:
	.byte	(LBB0_3-LBB0_3)>>2
	.byte	(LBB0_13-LBB0_3)>>2
	.byte	(LBB0_8-LBB0_3)>>2
	.byte	(LBB0_9-LBB0_3)>>2
	.byte	(LBB0_5-LBB0_3)>>2
	.byte	(LBB0_14-LBB0_3)>>2
	.byte	(LBB0_16-LBB0_3)>>2
	.byte	(LBB0_11-LBB0_3)>>2
	.byte	(LBB0_18-LBB0_3)>>2
	.byte	(LBB0_7-LBB0_3)>>2
	.byte	(LBB0_17-LBB0_3)>>2
	.byte	(LBB0_4-LBB0_3)>>2
	.byte	(LBB0_6-LBB0_3)>>2
	.byte	(LBB0_15-LBB0_3)>>2
                                        ; -- End function
.subsections_via_symbols
