	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	mov	x23, x21
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	ldur	x1, [x21, #-16]
	str	x23, [x20]
	ldr	x2, [x21, #-8]!
	and	x0, x8, #0xffff
	bl	vm_binary
	cbz	x0, .LBB0_10
// %bb.1:
	mov	x8, x0
	ldp	x0, x19, [x23, #-16]
	stur	x8, [x23, #-16]
	tbnz	w0, #0, .LBB0_5
// %bb.2:
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_5
// %bb.3:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_5
// %bb.4:
	bl	vm_free
.LBB0_5:
	tbnz	w19, #0, .LBB0_9
// %bb.6:
	ldr	x8, [x19]
	tbnz	x8, #63, .LBB0_9
// %bb.7:
	subs	x8, x8, #1
	str	x8, [x19]
	b.ne	.LBB0_9
// %bb.8:
	mov	x0, x19
	bl	vm_free
	b	.LBB0_9
# JIT: COLD ####################################################################
.LBB0_10:
	mov	w8, #1                          // =0x1
	mov	x21, x23
	str	x8, [x22, #8]
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	_JIT_ERROR_TARGET
# JIT: HOT #####################################################################
.LBB0_9:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_ERROR_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
