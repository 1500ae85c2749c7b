	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
CUSTOM_AARCH64_CONST16a_JIT_RELOCATION_CONST_JIT_OPARG_JIT_RELOCATION_0:
	movz	x8, 0
	tst	w8, #0xffff
	b.eq	.L_JIT_CONTINUE
// %bb.1:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	and	x19, x8, #0xffff
.LBB0_2:                                // =>This Inner Loop Header: Depth=1
	ldr	x0, [x21, #-8]!
	tbnz	w0, #0, .LBB0_6
// %bb.3:                               //   in Loop: Header=BB0_2 Depth=1
	ldr	x8, [x0]
	tbnz	x8, #63, .LBB0_6
// %bb.4:                               //   in Loop: Header=BB0_2 Depth=1
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.LBB0_6
// %bb.5:                               //   in Loop: Header=BB0_2 Depth=1
	bl	vm_free
.LBB0_6:                                //   in Loop: Header=BB0_2 Depth=1
	subs	x19, x19, #1
	b.ne	.LBB0_2
// %bb.7:
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
