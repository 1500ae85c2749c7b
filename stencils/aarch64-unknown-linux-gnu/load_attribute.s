	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-8]
	tbnz	w0, #0, .LBB0_10
// %bb.1:
	ldr	x8, [x0, #8]
	cmp	x8, #3
	b.ne	.LBB0_10
// %bb.2:
	adrp	x9, :got:_JIT_OPERAND0_32
	ldr	w8, [x0, #16]
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND0_32]
	cmp	w8, w9
	b.ne	.LBB0_10
// %bb.3:
	adrp	x8, :got:_JIT_OPARG_16
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	and	x8, x8, #0x3
	add	x8, x0, x8, lsl #3
	ldr	x8, [x8, #32]
	tbnz	w8, #0, .LBB0_6
// %bb.4:
	ldr	x9, [x8]
	tbnz	x9, #63, .LBB0_6
// %bb.5:
	add	x9, x9, #1
	str	x9, [x8]
.LBB0_6:
	stur	x8, [x21, #-8]
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_9
// %bb.7:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_9
// %bb.8:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.LBB0_9:
	b	_JIT_CONTINUE
.LBB0_10:
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPARG_16
