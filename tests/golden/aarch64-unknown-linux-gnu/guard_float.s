	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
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
	ldr	x8, [x8, #8]
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	cbnz	x8, 0
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
