	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-8]
	cmp	x0, #1
	cset	w8, ne
	tbnz	w0, #0, .LBB0_4
// %bb.1:
	ldr	x9, [x0, #8]
	cmp	x9, #2
	b.gt	.LBB0_5
// %bb.2:
	sub	x8, x9, #1
	cmp	x8, #2
	b.hs	.LBB0_8
// %bb.3:
	ldr	x8, [x0, #24]
	cmp	x8, #0
.LBB0_10:
	cset	w8, ne
.LBB0_12:
	cmp	w8, #0
	mov	w8, #3                          // =0x3
	csinc	x8, x8, xzr, ne
	stur	x8, [x21, #-8]
	ldr	x8, [x0]
	tbnz	x8, #63, .L_JIT_CONTINUE
// %bb.13:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.L_JIT_CONTINUE
.LBB0_15:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	.L_JIT_CONTINUE
.LBB0_5:
	cmp	x9, #3
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.eq	0
// %bb.6:
	cmp	x9, #4
	b.eq	.LBB0_11
// %bb.7:
	cmp	x9, #5
	b.eq	.LBB0_12
# JIT: COLD ####################################################################
.LBB0_17:
	brk	#0x1
# JIT: HOT #####################################################################
.LBB0_8:
	cbnz	x9, .LBB0_17
// %bb.9:
	ldr	d0, [x0, #32]
	fcmp	d0, #0.0
	b	.LBB0_10
.LBB0_11:
	ldp	x8, x9, [x0, #32]
	cmp	x8, x9
	cset	w8, lt
	b	.LBB0_12
.LBB0_4:
	cmp	x0, #1
	mov	w8, #3                          // =0x3
	csinc	x8, x8, xzr, ne
	stur	x8, [x21, #-8]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
