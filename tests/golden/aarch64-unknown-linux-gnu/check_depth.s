	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldr	x0, [x22, #16]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	cmp	x0, w8, uxth
	b.ls	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
.LBB0_2:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_fatal
	brk	#1
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
