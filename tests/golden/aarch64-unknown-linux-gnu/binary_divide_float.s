	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	ldur	x8, [x21, #-16]
	mov	x19, x21
	tbnz	w8, #0, .LBB0_4
// %bb.1:
	ldr	x9, [x8, #8]
	cbnz	x9, .LBB0_4
// %bb.2:
	mov	x21, x19
	ldr	x9, [x21, #-8]!
	tbnz	w9, #0, .LBB0_4
// %bb.3:
	ldr	x10, [x9, #8]
	cbnz	x10, .LBB0_4
.LBB0_5:
	ldr	d8, [x9, #32]
	fcmp	d8, #0.0
	b.eq	.L_JIT_BLOCK_0
.LBB0_8:
	ldr	d9, [x8, #32]
	mov	x0, xzr
	mov	x1, xzr
	bl	vm_allocate
	cbz	x0, .LBB0_18
// %bb.9:
	fdiv	d0, d9, d8
	mov	x8, x0
	str	d0, [x0, #32]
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
	tbnz	w23, #0, .LBB0_17
// %bb.14:
	ldr	x8, [x23]
	tbnz	x8, #63, .LBB0_17
// %bb.15:
	subs	x8, x8, #1
	str	x8, [x23]
	b.ne	.LBB0_17
// %bb.16:
	mov	x0, x23
	bl	vm_free
	b	.LBB0_17
# JIT: COLD ####################################################################
.LBB0_4:
	mov	x21, x19
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.L_JIT_BLOCK_0:
// %bb.6:
	mov	w8, #4                          // =0x4
	b	.LBB0_7
.LBB0_18:
	mov	w8, #5                          // =0x5
.LBB0_7:
	mov	x21, x19
	str	x8, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_17:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
