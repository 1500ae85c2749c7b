	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-8]
	tbnz	w0, #0, .L_JIT_BLOCK_0
// %bb.1:
	ldr	x8, [x0, #8]
	cmp	x8, #3
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ne	0
// %bb.2:
	ldr	w8, [x0, #16]
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_1:
	movz	x9, 0
CUSTOM_AARCH64_CONST16b_JIT_RELOCATION_CONST_JIT_OPERAND0_JIT_RELOCATION_2:
	movk	x9, 0, lsl #16
	cmp	w8, w9
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_3:
	b.ne	0
// %bb.3:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_4:
	movz	x8, 0
	and	x8, x8, #0x3
	add	x8, x0, x8, lsl #3
	ldr	x8, [x8, #32]
	tbnz	w8, #0, .LBB0_6
// %bb.4:
	ldr	x9, [x8]
	tbnz	x9, #63, .LBB0_6
// %bb.5:
	add	x9, x9, #1
	str	x9, [x8]
.LBB0_6:
	stur	x8, [x21, #-8]
	ldr	x8, [x0]
	tbnz	x8, #63, .L_JIT_CONTINUE
// %bb.7:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.L_JIT_CONTINUE
// %bb.8:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	b	.L_JIT_CONTINUE
# JIT: COLD ####################################################################
.L_JIT_BLOCK_0:
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPERAND0_32
	.addrsig_sym _JIT_OPARG_16
