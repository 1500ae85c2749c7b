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
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	mov	x8, x21
	ldr	x11, [x21, #-8]!
	ldur	x9, [x21, #-8]
	and	w10, w9, w11
	tbz	w10, #0, .LBB0_12
// %bb.1:
	adrp	x10, _JIT_OPARG_16
	add	x10, x10, :lo12:_JIT_OPARG_16
	and	w12, w10, #0xffff
	and	x0, x10, #0xffff
	cmp	w12, #13
	b.hi	.LBB0_22
// %bb.2:
	adrp	x12, .LJTI0_0
	add	x12, x12, :lo12:.LJTI0_0
	asr	x9, x9, #1
	adr	x13, .LBB0_3
	ldrb	w14, [x12, x0]
	add	x13, x13, x14, lsl #2
	asr	x10, x11, #1
	br	x13
.LBB0_3:
	add	x9, x10, x9
	b	.LBB0_20
.LBB0_4:
	cmp	x9, x10
	cset	w9, eq
	b	.LBB0_20
.LBB0_5:
	and	x9, x10, x9
	b	.LBB0_20
.LBB0_6:
	cmp	x9, x10
	cset	w9, lt
	b	.LBB0_20
.LBB0_7:
	bic	x9, x9, x10
	b	.LBB0_20
.LBB0_8:
	mul	x9, x10, x9
	b	.LBB0_20
.LBB0_9:
	cbz	x10, .LBB0_21
// %bb.10:
	udiv	x9, x9, x10
	b	.LBB0_20
.LBB0_11:
	cmp	x10, #64
	b.lo	.LBB0_19
# JIT: COLD ####################################################################
.LBB0_12:
	mov	x21, x8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_13:
	sub	x9, x9, x10
	b	.LBB0_20
.LBB0_14:
	orr	x9, x10, x9
	b	.LBB0_20
.LBB0_15:
	add	x9, x10, x9
	lsr	x9, x9, #1
	b	.LBB0_20
.LBB0_16:
	eor	x9, x10, x9
	b	.LBB0_20
.LBB0_17:
	lsr	x10, x11, #1
	lsr	x9, x9, x10
	b	.LBB0_20
.LBB0_18:
	cmp	x9, x10
	csel	x9, x9, x10, lo
	b	.LBB0_20
.LBB0_19:
	lsl	x9, x9, x10
.LBB0_20:
	mov	w10, #1                         // =0x1
	orr	x9, x10, x9, lsl #1
	stur	x9, [x8, #-16]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
.LBB0_21:
	mov	w9, #4                          // =0x4
	mov	x21, x8
	str	x9, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
.LBB0_22:
	bl	vm_fatal
	brk	#0x1
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.section	.rdata,"dr"
.LJTI0_0:
	.byte	(.LBB0_3-.LBB0_3)>>2
	.byte	(.LBB0_13-.LBB0_3)>>2
	.byte	(.LBB0_8-.LBB0_3)>>2
	.byte	(.LBB0_9-.LBB0_3)>>2
	.byte	(.LBB0_5-.LBB0_3)>>2
	.byte	(.LBB0_14-.LBB0_3)>>2
	.byte	(.LBB0_16-.LBB0_3)>>2
	.byte	(.LBB0_11-.LBB0_3)>>2
	.byte	(.LBB0_18-.LBB0_3)>>2
	.byte	(.LBB0_7-.LBB0_3)>>2
	.byte	(.LBB0_17-.LBB0_3)>>2
	.byte	(.LBB0_4-.LBB0_3)>>2
	.byte	(.LBB0_6-.LBB0_3)>>2
	.byte	(.LBB0_15-.LBB0_3)>>2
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
