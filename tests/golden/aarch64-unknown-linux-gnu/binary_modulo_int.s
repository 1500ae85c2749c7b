	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x8, x21
	ldr	x10, [x21, #-8]!
	ldur	x9, [x21, #-8]
	and	w11, w9, w10
	tbz	w11, #0, .LBB0_3
// %bb.1:
	asr	x10, x10, #1
	cbnz	x10, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_4:
	mov	w9, #4                          // =0x4
	mov	x21, x8
	str	x9, [x22, #8]
	b	_JIT_ERROR_TARGET
.LBB0_3:
	mov	x21, x8
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.2:
	asr	x9, x9, #1
	sdiv	x11, x9, x10
	msub	x9, x11, x10, x9
	eor	x11, x9, x10
	cmp	x9, #0
	and	x10, x10, x11, asr #63
	mov	w11, #1                         // =0x1
	add	x10, x10, x9
	lsl	x10, x10, #1
	csinc	x9, x11, x10, eq
	stur	x9, [x8, #-16]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
