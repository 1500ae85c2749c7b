	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	ldur	x8, [x21, #-16]
	mov	x19, x21
	tbnz	w8, #0, .LBB0_13
// %bb.1:
	ldr	x8, [x8, #8]
	cmp	x8, #5
	b.ne	.LBB0_13
// %bb.2:
	ldr	x8, [x22, #16]
	cmp	x8, #3
	b.hs	.LBB0_16
// %bb.3:
	add	x8, x8, #1
	mov	x21, x19
	str	x8, [x22, #16]
	ldr	x2, [x21, #-8]!
	ldur	x1, [x21, #-8]
	ldr	x8, [x1, #32]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x9, 0
	and	x0, x9, #0xffff
	blr	x8
	ldr	x9, [x22, #16]
	sub	x9, x9, #1
	str	x9, [x22, #16]
	cbz	x0, .LBB0_14
// %bb.4:
	mov	x8, x0
	ldp	x0, x23, [x19, #-16]
	stur	x8, [x19, #-16]
	tbnz	w0, #0, .LBB0_8
// %bb.5:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_8
// %bb.6:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_8
// %bb.7:
	bl	vm_free
.LBB0_8:
	tbnz	w23, #0, .LBB0_12
// %bb.9:
	ldr	x8, [x23]
	tbnz	x8, #63, .LBB0_12
// %bb.10:
	subs	x8, x8, #1
	str	x8, [x23]
	b.ne	.LBB0_12
// %bb.11:
	mov	x0, x23
	bl	vm_free
	b	.LBB0_12
# JIT: COLD ####################################################################
.LBB0_13:
	mov	x21, x19
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_JUMP_TARGET
.LBB0_14:
	mov	w8, #1                          // =0x1
.LBB0_15:
	mov	x21, x19
	str	x8, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
.LBB0_16:
	mov	w8, #7                          // =0x7
	b	.LBB0_15
# JIT: HOT #####################################################################
.LBB0_12:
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
