	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldr	x8, [x22, #16]
	cbnz	x8, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_2:
	ldr	x0, [x21, #-8]!
	str	x21, [x20]
	ret
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	sub	x8, x8, #1
	str	x8, [x22, #16]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
