	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	sub	sp, sp, #32
	str	x30, [sp, #16]                  // 8-byte Spill
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x9, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x9, 0, lsl #16
CUSTOM_AARCH64_CONST33a_JIT_PAIR__JIT_OPERAND1_JIT_PAIR_3:
	adrp	x2, :got:_JIT_OPERAND1
	ldp	x3, x5, [x20, #8]
	ldur	x4, [x21, #-8]
	ldp	x6, x7, [x20, #24]
	mov	w1, w9
	ldr	x10, [x20, #40]
CUSTOM_AARCH64_CONST33b_JIT_PAIR__JIT_OPERAND1_JIT_PAIR_3:
	ldr	x2, [x2, :got_lo12:_JIT_OPERAND1]
	and	x0, x8, #0xffff
	str	x10, [sp]
	bl	vm_trace
	ldr	x30, [sp, #16]                  // 8-byte Reload
	add	sp, sp, #32
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPERAND1
