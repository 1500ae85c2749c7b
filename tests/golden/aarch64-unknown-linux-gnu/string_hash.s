	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x9, [x21, #-8]
	tbnz	w9, #0, .L_JIT_BLOCK_0
// %bb.1:
	ldr	x8, [x9, #8]
	cmp	x8, #2
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ne	0
// %bb.2:
	ldr	x8, [x9, #24]
	cbz	x8, .LBB0_6
// %bb.3:
	add	x10, x9, #32
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x11, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x11, 0, lsl #16
	mov	w9, w11
.LBB0_4:                                // =>This Inner Loop Header: Depth=1
	ldrb	w11, [x10], #1
	subs	x8, x8, #1
	sub	w11, w11, w9
	add	w9, w11, w9, lsl #5
	b.ne	.LBB0_4
	b	.LBB0_7
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_6:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_3:
	movz	x9, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_4:
	movk	x9, 0, lsl #16
.LBB0_7:
	lsr	w8, w9, #1
	orr	w8, w8, #0x1
	str	x8, [x21], #8
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
