	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPARG_16
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	add	x8, x20, w8, uxth #3
	ldr	x8, [x8, #16]
	tbnz	w8, #0, .LBB0_3
// %bb.1:
	adrp	x9, :got:_JIT_OPERAND0_32
	ldr	w8, [x8, #16]
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND0_32]
	cmp	w8, w9
	b.ne	.LBB0_3
// %bb.2:
	b	_JIT_CONTINUE
.LBB0_3:
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
