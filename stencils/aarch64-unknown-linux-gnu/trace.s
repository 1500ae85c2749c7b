	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	sub	sp, sp, #32
	str	x30, [sp, #16]                  // 8-byte Spill
	adrp	x8, :got:_JIT_OPARG_16
	adrp	x9, :got:_JIT_OPERAND0_32
	ldr	x8, [x8, :got_lo12:_JIT_OPARG_16]
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND0_32]
	adrp	x2, :got:_JIT_OPERAND1
	ldp	x3, x5, [x20, #8]
	ldur	x4, [x21, #-8]
	ldp	x6, x7, [x20, #24]
	mov	w1, w9
	ldr	x10, [x20, #40]
	ldr	x2, [x2, :got_lo12:_JIT_OPERAND1]
	and	x0, x8, #0xffff
	str	x10, [sp]
	bl	vm_trace
	ldr	x30, [sp, #16]                  // 8-byte Reload
	add	sp, sp, #32
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPERAND1
