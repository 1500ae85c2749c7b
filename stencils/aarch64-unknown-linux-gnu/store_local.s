	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, :got:_JIT_OPARG_16
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	ldr	x9, [x21, #-8]!
	add	x8, x20, w8, uxth #3
	ldr	x0, [x8, #16]
	str	x9, [x8, #16]
	tbnz	w0, #0, .LBB0_3
// %bb.1:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_3
// %bb.2:
	subs	x8, x8, #1
	str	x8, [x0]
	b.eq	.LBB0_4
.LBB0_3:
	b	_JIT_CONTINUE
.LBB0_4:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
