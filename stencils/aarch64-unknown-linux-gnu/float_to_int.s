	.file	"-"
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0                          // -- Begin function _JIT_ENTRY
.LCPI0_0:
	.xword	0x41cdcd6500000000              // double 1.0E+9
	.text
	.globl	_JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x0, [x21, #-8]
	tbnz	w0, #0, .LBB0_7
// %bb.1:
	ldr	x8, [x0, #8]
	cbnz	x8, .LBB0_7
// %bb.2:
	ldr	d0, [x0, #32]
	adrp	x8, .LCPI0_0
	ldr	d2, [x8, :lo12:.LCPI0_0]
	fabs	d1, d0
	fcmp	d1, d2
	b.pl	.LBB0_7
// %bb.3:
	fcvtzs	x8, d0
	mov	w9, #1                          // =0x1
	orr	x8, x9, x8, lsl #1
	stur	x8, [x21, #-8]
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_6
// %bb.4:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_6
// %bb.5:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.LBB0_6:
	b	_JIT_CONTINUE
.LBB0_7:
	b	_JIT_JUMP_TARGET
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.hidden	_JIT_JUMP_TARGET
	.hidden	_JIT_CONTINUE
	.section	".note.GNU-stack","",@progbits
	.addrsig
