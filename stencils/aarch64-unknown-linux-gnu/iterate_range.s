	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, .LBB0_4
// %bb.1:
	ldr	x9, [x8, #8]
	cmp	x9, #4
	b.ne	.LBB0_4
// %bb.2:
	ldp	x9, x10, [x8, #32]
	cmp	x9, x10
	b.ge	.LBB0_5
// %bb.3:
	mov	w10, #1                         // =0x1
	add	x11, x9, #1
	orr	x9, x10, x9, lsl #1
	str	x11, [x8, #32]
	str	x9, [x21], #8
	b	_JIT_CONTINUE
.LBB0_4:
	mov	w8, #1                          // =0x1
	str	x8, [x22, #8]
	b	_JIT_ERROR_TARGET
.LBB0_5:
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
