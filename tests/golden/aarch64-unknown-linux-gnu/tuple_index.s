	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-16]
	mov	x8, x21
	tbnz	w0, #0, .LBB0_3
// %bb.1:
	ldr	x9, [x0, #8]
	cmp	x9, #1
	b.ne	.LBB0_3
// %bb.2:
	mov	x21, x8
	ldr	x19, [x21, #-8]!
	tbz	w19, #0, .LBB0_3
.LBB0_4:
	ldr	x10, [x0, #24]
	and	x9, x10, x19, asr #63
	add	x9, x9, x19, asr #1
	cmp	x9, x10
	b.hs	.LBB0_17
// %bb.5:
	add	x9, x0, x9, lsl #3
	ldr	x9, [x9, #32]
	tbnz	w9, #0, .LBB0_8
// %bb.6:
	ldr	x10, [x9]
	tbnz	x10, #63, .LBB0_8
// %bb.7:
	add	x10, x10, #1
	str	x10, [x9]
	ldp	x0, x19, [x8, #-16]
.LBB0_8:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	stur	x9, [x8, #-16]
	tbnz	w0, #0, .LBB0_12
// %bb.9:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_12
// %bb.10:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_12
// %bb.11:
	bl	vm_free
.LBB0_12:
	tbnz	w19, #0, .LBB0_16
// %bb.13:
	ldr	x8, [x19]
	tbnz	x8, #63, .LBB0_16
// %bb.14:
	subs	x8, x8, #1
	str	x8, [x19]
	b.ne	.LBB0_16
// %bb.15:
	mov	x0, x19
	bl	vm_free
	b	.LBB0_16
# JIT: COLD ####################################################################
.LBB0_3:
	mov	x21, x8
	b	_JIT_JUMP_TARGET
.LBB0_17:
	mov	w9, #2                          // =0x2
	mov	x21, x8
	str	x9, [x22, #8]
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_16:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
