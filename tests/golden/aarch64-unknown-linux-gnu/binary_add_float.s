	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	mov	x19, x21
	ldr	x9, [x21, #-8]!
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, .LBB0_3
// %bb.1:
	ldr	x10, [x8, #8]
	and	x11, x9, #0x1
	orr	x10, x10, x11
	cbnz	x10, .LBB0_3
// %bb.2:
	ldr	x10, [x9, #8]
	cbnz	x10, .LBB0_3
.LBB0_4:
	ldr	d0, [x8, #32]
	ldr	d1, [x9, #32]
	ldr	x9, [x8]
	fadd	d8, d0, d1
	cmp	x9, #1
	b.ne	.LBB0_8
// %bb.5:
	str	d8, [x8, #32]
	ldr	x0, [x21]
	tbnz	w0, #0, .LBB0_18
// %bb.6:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_18
// %bb.7:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_18
	b	.LBB0_17
# JIT: COLD ####################################################################
.LBB0_3:
	mov	x21, x19
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.LBB0_19:
	mov	w8, #5                          // =0x5
	mov	x21, x19
	str	x8, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_8:
	mov	x0, xzr
	mov	x1, xzr
	bl	vm_allocate
	cbz	x0, .LBB0_19
// %bb.9:
	str	d8, [x0, #32]
	mov	x8, x0
	ldp	x0, x23, [x19, #-16]
	stur	x8, [x19, #-16]
	tbnz	w0, #0, .LBB0_13
// %bb.10:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_13
// %bb.11:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_13
// %bb.12:
	bl	vm_free
.LBB0_13:
	tbnz	w23, #0, .LBB0_18
// %bb.14:
	ldr	x8, [x23]
	tbnz	x8, #63, .LBB0_18
// %bb.15:
	subs	x8, x8, #1
	str	x8, [x23]
	b.ne	.LBB0_18
// %bb.16:
	mov	x0, x23
.LBB0_17:
	bl	vm_free
.LBB0_18:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
