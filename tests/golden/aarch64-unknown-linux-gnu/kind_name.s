	.file	"-"
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbnz	w8, #0, .LBB0_2
// %bb.1:
	ldr	x8, [x8, #8]
	adrp	x9, .L.str
	add	x9, x9, :lo12:.L.str
	ldrb	w8, [x9, x8]
	mov	w9, #1                          // =0x1
	orr	x8, x9, x8, lsl #1
	b	.LBB0_3
.LBB0_2:
	mov	w8, #221                        // =0xdd
.LBB0_3:
	str	x8, [x21], #8
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        // -- End function
	.type	.L.str,@object                  // @.str
	.section	.rodata.str1.1,"aMS",@progbits,1
.L.str:
	.asciz	"ftsirc"
	.size	.L.str, 7

	.section	".note.GNU-stack","",@progbits
	.addrsig
