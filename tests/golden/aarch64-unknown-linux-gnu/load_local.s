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
	tbnz	w8, #0, .LBB0_3
// %bb.1:
	ldr	x9, [x8]
	tbnz	x9, #63, .LBB0_3
// %bb.2:
	add	x9, x9, #1
	str	x9, [x8]
.LBB0_3:
	str	x8, [x21], #8
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
