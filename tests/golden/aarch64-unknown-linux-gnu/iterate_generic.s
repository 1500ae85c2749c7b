	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	w8, #1                          // =0x1
	ldur	x1, [x21, #-8]
	stp	x30, x8, [sp, #-16]!            // 8-byte Folded Spill
	add	x0, sp, #8
	bl	vm_next
	ldr	x8, [sp, #8]
	str	x8, [x21]
	cbnz	x0, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
.LBB0_2:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	add	x21, x21, #8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
