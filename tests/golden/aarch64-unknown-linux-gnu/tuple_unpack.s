	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	mov	x8, x21
	ldr	x0, [x21, #-8]!
	tbnz	w0, #0, .LBB0_12
// %bb.1:
	ldr	x9, [x0, #8]
	cmp	x9, #1
	b.ne	.LBB0_12
// %bb.2:
	mov	x9, x0
	ldr	x10, [x9, #24]!
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x11, 0
	cmp	x10, w11, uxth
	b.ne	.LBB0_12
// %bb.3:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_1:
	movz	x8, 0
	tst	w8, #0xffff
	b.eq	.LBB0_8
.LBB0_4:                                // =>This Inner Loop Header: Depth=1
	ldr	x8, [x9, x10, lsl #3]
	tbnz	w8, #0, .LBB0_7
// %bb.5:                               //   in Loop: Header=BB0_4 Depth=1
	ldr	x11, [x8]
	tbnz	x11, #63, .LBB0_7
// %bb.6:                               //   in Loop: Header=BB0_4 Depth=1
	add	x11, x11, #1
	str	x11, [x8]
.LBB0_7:                                //   in Loop: Header=BB0_4 Depth=1
	sub	x10, x10, #1
	str	x8, [x21], #8
	cbnz	x10, .LBB0_4
.LBB0_8:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_11
// %bb.9:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_11
// %bb.10:
	bl	vm_free
	b	.LBB0_11
# JIT: COLD ####################################################################
.LBB0_12:
	mov	x21, x8
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.LBB0_11:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
