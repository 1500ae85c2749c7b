	.def	"@feat.00";
	.scl	3;
	.type	0;
	.endef
	.globl	"@feat.00"
"@feat.00" = 0
	.file	"-"
	.def	_JIT_ENTRY;
	.scl	2;
	.type	32;
	.endef
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	mov	x8, x21
	ldr	x10, [x21, #-8]!
	ldur	x9, [x21, #-8]
	and	w11, w9, w10
	tbz	w11, #0, .LBB0_23
// %bb.1:
	adrp	x11, _JIT_OPARG_16
	add	x11, x11, :lo12:_JIT_OPARG_16
	asr	x9, x9, #1
	and	w12, w11, #0xffff
	asr	x10, x10, #1
	cmp	w12, #3
	b.le	.LBB0_7
// %bb.2:
	cmp	w12, #5
	b.le	.LBB0_15
// %bb.3:
	cmp	w12, #6
	b.eq	.LBB0_21
// %bb.4:
	cmp	w12, #7
	b.eq	.LBB0_22
// %bb.5:
	cmp	w12, #8
	b.ne	.LBB0_27
// %bb.6:
	cmp	x9, x10
	csel	x9, x9, x10, lo
	b	.LBB0_25
.LBB0_7:
	cmp	w12, #1
	b.gt	.LBB0_11
// %bb.8:
	cbz	w12, .LBB0_18
// %bb.9:
	cmp	w12, #1
	b.ne	.LBB0_27
// %bb.10:
	sub	x9, x9, x10
	b	.LBB0_25
.LBB0_11:
	cmp	w12, #2
	b.eq	.LBB0_19
// %bb.12:
	cmp	w12, #3
	b.ne	.LBB0_27
// %bb.13:
	cbz	x10, .LBB0_26
// %bb.14:
	udiv	x9, x9, x10
	b	.LBB0_25
.LBB0_15:
	cmp	w12, #4
	b.eq	.LBB0_20
// %bb.16:
	cmp	w12, #5
	b.ne	.LBB0_27
// %bb.17:
	orr	x9, x10, x9
	b	.LBB0_25
.LBB0_18:
	add	x9, x10, x9
	b	.LBB0_25
.LBB0_19:
	mul	x9, x10, x9
	b	.LBB0_25
.LBB0_20:
	and	x9, x10, x9
	b	.LBB0_25
.LBB0_21:
	eor	x9, x10, x9
	b	.LBB0_25
.LBB0_22:
	cmp	x10, #64
	b.lo	.LBB0_24
.LBB0_23:
	mov	x21, x8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.LBB0_24:
	lsl	x9, x9, x10
.LBB0_25:
	mov	w10, #1                         // =0x1
	orr	x9, x10, x9, lsl #1
	stur	x9, [x8, #-16]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_CONTINUE
.LBB0_26:
	mov	w9, #3                          // =0x3
	mov	x21, x8
	str	x9, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
.LBB0_27:
	and	x0, x11, #0xffff
	bl	vm_fatal
	brk	#0x1
                                        // -- End function
	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.word	4                               // Debug section magic
	.word	241
	.word	.Ltmp1-.Ltmp0                   // Subsection size
.Ltmp0:
	.hword	.Ltmp3-.Ltmp2                   // Record length
.Ltmp2:
	.hword	4353                            // Record kind: S_OBJNAME
	.word	0                               // Signature
	.byte	0                               // Object name
	.p2align	2, 0x0
.Ltmp3:
	.hword	.Ltmp5-.Ltmp4                   // Record length
.Ltmp4:
	.hword	4412                            // Record kind: S_COMPILE3
	.word	16384                           // Flags and language
	.hword	246                             // CPUType
	.hword	0                               // Frontend version
	.hword	0
	.hword	0
	.hword	0
	.hword	22018                           // Backend version
	.hword	0
	.hword	0
	.hword	0
	.byte	0                               // Null-terminated compiler version string
	.p2align	2, 0x0
.Ltmp5:
.Ltmp1:
	.p2align	2, 0x0
	.addrsig
	.addrsig_sym _JIT_OPARG_16
