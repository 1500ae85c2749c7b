	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, .LBB0_4
// %bb.1:
	ldr	x9, [x8, #8]
	cmp	x9, #4
	b.eq	.L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_4:
	mov	w8, #1                          // =0x1
	str	x8, [x22, #8]
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.2:
	ldp	x9, x10, [x8, #32]
	cmp	x9, x10
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ge	0
// %bb.3:
	mov	w10, #1                         // =0x1
	add	x11, x9, #1
	orr	x9, x10, x9, lsl #1
	str	x11, [x8, #32]
	str	x9, [x21], #8
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_ERROR_TARGET
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
