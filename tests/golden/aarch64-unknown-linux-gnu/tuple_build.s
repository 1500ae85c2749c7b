	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	and	w9, w8, #0xffff
	cmp	w9, #5
	b.hs	.L_JIT_BLOCK_0
.LBB0_2:
	and	x19, x8, #0xffff
	mov	w0, #1                          // =0x1
	mov	x1, x19
	bl	vm_allocate
	cbz	x0, .LBB0_7
// %bb.3:
	sub	x8, x21, x19, lsl #3
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_1:
	movz	x9, 0
	tst	w9, #0xffff
	b.eq	.LBB0_6
// %bb.4:
	neg	x9, x19
	add	x10, x0, #32
.LBB0_5:                                // =>This Inner Loop Header: Depth=1
	ldr	x11, [x21, x9, lsl #3]
	adds	x9, x9, #1
	str	x11, [x10], #8
	b.lo	.LBB0_5
	b	.LBB0_6
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.LBB0_7:
	mov	w8, #5                          // =0x5
	str	x8, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_6:
	str	x0, [x8], #8
	mov	x21, x8
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
