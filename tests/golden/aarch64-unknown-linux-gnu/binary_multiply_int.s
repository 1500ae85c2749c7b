	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x19, x21
	ldr	x2, [x21, #-8]!
	ldur	x1, [x21, #-8]
	and	w8, w1, w2
	tbz	w8, #0, .LBB0_4
// %bb.1:
	asr	x9, x1, #1
	sub	x10, x2, #1
	mul	x8, x9, x10
	smulh	x9, x9, x10
	cmp	x9, x8, asr #63
	b.eq	.L_JIT_BLOCK_0
.LBB0_5:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	mov	w0, #42                         // =0x2a
	bl	vm_binary
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	cbnz	x0, .LBB0_3
# JIT: COLD ####################################################################
// %bb.6:
	mov	w8, #5                          // =0x5
	mov	x21, x19
	str	x8, [x22, #8]
	b	_JIT_ERROR_TARGET
.LBB0_4:
	mov	x21, x19
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.2:
	orr	x0, x8, #0x1
.LBB0_3:
	stur	x0, [x19, #-16]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
