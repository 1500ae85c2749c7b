	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldr	x8, [x22]
	cbz	x8, .L_JIT_CONTINUE
.LBB0_2:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
.LBB0_3:                                // =>This Inner Loop Header: Depth=1
	ldaxr	x8, [x22]
	sub	x8, x8, #1
	stlxr	w9, x8, [x22]
	cbnz	w9, .LBB0_3
// %bb.4:
	mov	x0, x22
	str	x21, [x20]
	bl	vm_poll
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	cbz	x0, .L_JIT_CONTINUE
# JIT: COLD ####################################################################
// %bb.5:
	mov	w8, #6                          // =0x6
	str	x8, [x22, #8]
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
