	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	ldur	x19, [x21, #-16]
	tbnz	w19, #0, .LBB0_10
// %bb.1:
	ldr	x8, [x19, #8]
	cmp	x8, #1
	b.ne	.LBB0_10
// %bb.2:
	ldur	x23, [x21, #-8]
	tbnz	w23, #0, .LBB0_10
// %bb.3:
	ldr	x8, [x23, #8]
	cmp	x8, #1
	b.ne	.LBB0_10
// %bb.4:
	ldr	x24, [x19, #24]
	ldr	x8, [x23, #24]
	cmp	x24, x8
	cset	w0, eq
	b.ne	.LBB0_9
// %bb.5:
	cbnz	x24, .L_JIT_BLOCK_0
.LBB0_9:
	mov	w8, #1                          // =0x1
	orr	w8, w8, w0, lsl #1
	str	x8, [x21], #8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	.L_JIT_CONTINUE
.L_JIT_BLOCK_0:
// %bb.6:
	mov	w25, #4                         // =0x4
.LBB0_7:                                // =>This Inner Loop Header: Depth=1
	ldr	x0, [x19, x25, lsl #3]
	ldr	x1, [x23, x25, lsl #3]
	bl	same
	cbz	w0, .LBB0_9
// %bb.8:                               //   in Loop: Header=BB0_7 Depth=1
	sub	x8, x25, #3
	add	x25, x25, #1
	cmp	x8, x24
	b.hs	.LBB0_9
	b	.LBB0_7
# JIT: COLD ####################################################################
.LBB0_10:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
                                        // -- End function
	.p2align	2                               // -- Begin function same
	.type	same,@function
same:                                   // @same
// %bb.0:
	cmp	x0, x1
	b.ne	.LBB1_2
// %bb.1:
	mov	w0, #1                          // =0x1
	ret
.LBB1_2:
	tbnz	w0, #0, .LBB1_5
// %bb.3:
	ldr	x8, [x0, #8]
	and	x9, x1, #0x1
	orr	x8, x8, x9
	cbnz	x8, .LBB1_5
// %bb.4:
	ldr	x8, [x1, #8]
	cbz	x8, .LBB1_6
.LBB1_5:
	mov	w0, wzr
	ret
.LBB1_6:
	ldr	d0, [x0, #32]
	ldr	d1, [x1, #32]
	fcmp	d0, d1
	cset	w0, eq
	ret
.Lfunc_end1:
	.size	same, .Lfunc_end1-same
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .L_JIT_CONTINUE-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
