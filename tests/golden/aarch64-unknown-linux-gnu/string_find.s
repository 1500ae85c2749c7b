	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	ldur	x0, [x21, #-16]
	mov	x8, x21
	tbnz	w0, #0, .LBB0_6
// %bb.1:
	ldr	x9, [x0, #8]
	cmp	x9, #2
	b.ne	.LBB0_6
// %bb.2:
	mov	x21, x8
	ldr	x19, [x21, #-8]!
	tbnz	w19, #0, .LBB0_6
// %bb.3:
	ldr	x9, [x19, #8]
	cmp	x9, #2
	b.ne	.LBB0_6
// %bb.4:
	ldr	x10, [x19, #24]
	ldr	x11, [x0, #24]
	cmp	x10, x11
	b.ls	.LBB0_7
// %bb.5:
	mov	x9, #-1                         // =0xffffffffffffffff
	b	.LBB0_17
# JIT: COLD ####################################################################
.LBB0_6:
	mov	x21, x8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_7:
	mov	x9, xzr
	add	x12, x0, #32
.LBB0_8:                                // =>This Loop Header: Depth=1
                                        //     Child Loop BB0_10 Depth 2
	cbz	x10, .LBB0_15
// %bb.9:                               //   in Loop: Header=BB0_8 Depth=1
	mov	x13, x12
	add	x15, x19, #32
	mov	x14, x10
.LBB0_10:                               //   Parent Loop BB0_8 Depth=1
                                        // =>  This Inner Loop Header: Depth=2
	ldrb	w16, [x13], #1
	ldrb	w17, [x15], #1
	cmp	w16, w17
	b.ne	.LBB0_12
// %bb.11:                              //   in Loop: Header=BB0_10 Depth=2
	subs	x14, x14, #1
	b.ne	.LBB0_10
	b	.LBB0_16
.LBB0_12:                               //   in Loop: Header=BB0_8 Depth=1
	cbz	x14, .LBB0_16
// %bb.13:                              //   in Loop: Header=BB0_8 Depth=1
	add	x9, x9, #1
	add	x12, x12, #1
	add	x13, x9, x10
	cmp	x13, x11
	b.ls	.LBB0_8
// %bb.14:
	mov	x9, #-1                         // =0xffffffffffffffff
	b	.LBB0_16
.LBB0_15:
	mov	x9, xzr
.LBB0_16:
	mov	w10, #1                         // =0x1
	orr	x9, x10, x9, lsl #1
.LBB0_17:
	stur	x9, [x8, #-16]
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_20
// %bb.18:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_20
// %bb.19:
	bl	vm_free
.LBB0_20:
	ldr	x8, [x19]
	tbnz	x8, #63, .LBB0_23
// %bb.21:
	subs	x8, x8, #1
	str	x8, [x19]
	b.ne	.LBB0_23
// %bb.22:
	mov	x0, x19
	bl	vm_free
.LBB0_23:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
