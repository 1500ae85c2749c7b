	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, .L_JIT_BLOCK_0
// %bb.1:
	ldr	x9, [x8, #8]
	cmp	x9, #1
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ne	0
// %bb.2:
	ldr	x9, [x8, #24]
	cbz	x9, .LBB0_8
// %bb.3:
	add	x10, x8, #32
	mov	w8, #1                          // =0x1
.LBB0_4:                                // =>This Inner Loop Header: Depth=1
	ldr	x11, [x10], #8
	tbz	w11, #0, .L_JIT_BLOCK_0
// %bb.5:                               //   in Loop: Header=BB0_4 Depth=1
	sub	x11, x11, #1
	adds	x8, x8, x11
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.vs	0
// %bb.6:                               //   in Loop: Header=BB0_4 Depth=1
	subs	x9, x9, #1
	b.ne	.LBB0_4
	b	.LBB0_9
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_8:
	mov	w8, #1                          // =0x1
.LBB0_9:
	str	x8, [x21], #8
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
