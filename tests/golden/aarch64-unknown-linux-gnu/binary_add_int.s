	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x8, x21
	ldr	x9, [x21, #-8]!
	ldur	x10, [x21, #-8]
	and	w11, w10, w9
	tbz	w11, #0, .LBB0_3
// %bb.1:
	sub	x9, x9, #1
	adds	x9, x10, x9
	b.vc	.LBB0_4
# JIT: COLD ####################################################################
// %bb.2:
	mov	w9, #3                          // =0x3
	mov	x21, x8
	str	x9, [x22, #8]
	b	_JIT_ERROR_TARGET
.LBB0_3:
	mov	x21, x8
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_4:
	stur	x9, [x8, #-16]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
