	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldr	x8, [x22, #16]
	cbz	x8, .LBB0_2
// %bb.1:
	sub	x8, x8, #1
	str	x8, [x22, #16]
	b	_JIT_CONTINUE
.LBB0_2:
	ldr	x0, [x21, #-8]!
	str	x21, [x20]
	ret
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
