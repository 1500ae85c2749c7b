	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPARG_16
	ldr	x0, [x22, #16]
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	cmp	x0, w8, uxth
	b.hi	.LBB0_2
// %bb.1:
	b	_JIT_CONTINUE
.LBB0_2:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_fatal
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
