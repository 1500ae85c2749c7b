	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x9, #-2                         // =0xfffffffffffffffe
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	ldur	x10, [x21, #-8]
	sub	x8, x9, w8, uxth
	ldr	x9, [x21, x8, lsl #3]
	str	x10, [x21, x8, lsl #3]
	stur	x9, [x21, #-8]
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
