	.file	"-"
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0                          // -- Begin function _JIT_ENTRY
.LCPI0_0:
	.xword	0x41cdcd6500000000              // double 1.0E+9
	.text
	.globl	_JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-8]
	tbnz	w0, #0, .L_JIT_BLOCK_0
// %bb.1:
	ldr	x8, [x0, #8]
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	cbnz	x8, 0
// %bb.2:
	ldr	d0, [x0, #32]
	adrp	x8, .LCPI0_0
	ldr	d2, [x8, :lo12:.LCPI0_0]
	fabs	d1, d0
	fcmp	d1, d2
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.pl	0
// %bb.3:
	fcvtzs	x8, d0
	mov	w9, #1                          // =0x1
	orr	x8, x9, x8, lsl #1
	stur	x8, [x21, #-8]
	ldr	x8, [x0]
	tbnz	x8, #63, .L_JIT_CONTINUE
// %bb.4:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.L_JIT_CONTINUE
// %bb.5:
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
