	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x8, x21
	ldr	x10, [x21, #-8]!
	ldur	x9, [x21, #-8]
	and	w11, w9, w10
	tbz	w11, #0, .LBB0_23
// %bb.1:
	adrp	x11, :got:_JIT_OPARG_16
	asr	x9, x9, #1
	asr	x10, x10, #1
	ldr	x11, [x11, :got_lo12:_JIT_OPARG_16]
	and	w12, w11, #0xffff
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
	b	_JIT_JUMP_TARGET
.LBB0_24:
	lsl	x9, x9, x10
.LBB0_25:
	mov	w10, #1                         // =0x1
	orr	x9, x10, x9, lsl #1
	stur	x9, [x8, #-16]
	b	_JIT_CONTINUE
.LBB0_26:
	mov	w9, #3                          // =0x3
	mov	x21, x8
	str	x9, [x22, #8]
	b	_JIT_ERROR_TARGET
.LBB0_27:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	and	x0, x11, #0xffff
	bl	vm_fatal
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
