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
	ldr	x9, [x21, #-8]!
	add	x8, x20, w8, uxth #3
	ldr	x0, [x8, #16]
	str	x9, [x8, #16]
	tbnz	w0, #0, .L_JIT_CONTINUE
// %bb.1:
	ldr	x8, [x0]
	tbnz	x8, #63, .L_JIT_CONTINUE
// %bb.2:
	subs	x8, x8, #1
	str	x8, [x0]
	b.ne	.L_JIT_CONTINUE
.LBB0_4:
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	bl	vm_free
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym _JIT_OPARG_16
