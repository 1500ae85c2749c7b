	.file	"-"
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0                          // -- Begin function _JIT_ENTRY
.LCPI0_0:
	.xword	0x4076880000000000              // double 360.5
.LCPI0_1:
	.xword	0x3f91df46a2529d39              // double 0.017453292519943295
	.text
	.globl	_JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbz	w8, #0, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	ldr	x9, [x8, #8]
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	cbnz	x9, 0
// %bb.2:
	ldr	d0, [x8, #32]
	adrp	x9, .LCPI0_0
	ldr	d2, [x9, :lo12:.LCPI0_0]
	fabs	d1, d0
	fcmp	d1, d2
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.hi	0
.LBB0_4:
	adrp	x9, .LCPI0_1
	ldr	d1, [x9, :lo12:.LCPI0_1]
	fmul	d0, d0, d1
	str	d0, [x8, #32]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
