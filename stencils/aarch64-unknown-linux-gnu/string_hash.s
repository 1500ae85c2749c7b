	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x9, [x21, #-8]
	tbnz	w9, #0, .LBB0_5
// %bb.1:
	ldr	x8, [x9, #8]
	cmp	x8, #2
	b.ne	.LBB0_5
// %bb.2:
	ldr	x8, [x9, #24]
	cbz	x8, .LBB0_6
// %bb.3:
	adrp	x11, :got:_JIT_OPERAND0_32
	add	x10, x9, #32
	ldr	x11, [x11, :got_lo12:_JIT_OPERAND0_32]
	mov	w9, w11
.LBB0_4:                                // =>This Inner Loop Header: Depth=1
	ldrb	w11, [x10], #1
	subs	x8, x8, #1
	sub	w11, w11, w9
	add	w9, w11, w9, lsl #5
	b.ne	.LBB0_4
	b	.LBB0_7
.LBB0_5:
	b	_JIT_JUMP_TARGET
.LBB0_6:
	adrp	x9, :got:_JIT_OPERAND0_32
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND0_32]
.LBB0_7:
	lsr	w8, w9, #1
	orr	w8, w8, #0x1
	str	x8, [x21], #8
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
