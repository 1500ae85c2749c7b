	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
CUSTOM_AARCH64_CONST33a_JIT_PAIR__JIT_OPERAND1_JIT_PAIR_0:
	adrp	x9, :got:_JIT_OPERAND1
	ldur	x8, [x21, #-8]
CUSTOM_AARCH64_CONST33b_JIT_PAIR__JIT_OPERAND1_JIT_PAIR_0:
	ldr	x9, [x9, :got_lo12:_JIT_OPERAND1]
	cmp	x8, x9
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.ne	0
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND1
