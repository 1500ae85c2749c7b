	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPERAND0_32
	mov	w9, #1                          // =0x1
	ldr	x8, [x8, :got_lo12:_JIT_OPERAND0_32]
	bfi	x9, x8, #1, #16
	str	x9, [x21], #8
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
