	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-16]
	tbnz	w8, #0, .LBB0_4
// %bb.1:
	ldr	x9, [x8, #8]
	cbnz	x9, .LBB0_4
// %bb.2:
	ldur	x9, [x21, #-8]
	tbnz	w9, #0, .LBB0_4
// %bb.3:
	ldr	x10, [x9, #8]
	cbz	x10, .LBB0_5
# JIT: COLD ####################################################################
.LBB0_4:
	mov	w8, #1                          // =0x1
	str	x8, [x22, #8]
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_5:
	ldr	d0, [x8, #32]
	ldr	d1, [x9, #32]
	fcmp	d0, d1
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.eq	0
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
