	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPERAND0_32
	adrp	x9, :got:_JIT_OPARG_16
	ldr	x8, [x8, :got_lo12:_JIT_OPERAND0_32]
	ldr	x9, [x9, :got_lo12:_JIT_OPARG_16]
	mov	w8, w8
	add	x8, x8, w9, uxth
	str	x8, [x20, #8]
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPARG_16
