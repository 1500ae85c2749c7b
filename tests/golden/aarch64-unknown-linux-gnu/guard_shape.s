	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	add	x8, x20, w8, uxth #3
	ldr	x8, [x8, #16]
	tbz	w8, #0, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	ldr	w8, [x8, #16]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x9, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x9, 0, lsl #16
	cmp	w8, w9
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_3:
	b.ne	0
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
