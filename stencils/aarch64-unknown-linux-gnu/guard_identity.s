	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x9, :got:_JIT_OPERAND1
	ldur	x8, [x21, #-8]
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND1]
	cmp	x8, x9
	b.ne	.LBB0_2
// %bb.1:
	b	_JIT_CONTINUE
.LBB0_2:
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND1
