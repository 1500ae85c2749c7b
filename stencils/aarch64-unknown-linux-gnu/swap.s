	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPARG_16
	mov	x9, #-2                         // =0xfffffffffffffffe
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	ldur	x10, [x21, #-8]
	sub	x8, x9, w8, uxth
	ldr	x9, [x21, x8, lsl #3]
	str	x10, [x21, x8, lsl #3]
	stur	x9, [x21, #-8]
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
