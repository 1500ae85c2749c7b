	.def	"@feat.00";
	.scl	3;
	.type	0;
	.endef
	.globl	"@feat.00"
"@feat.00" = 0
	.file	"-"
	.def	_JIT_ENTRY;
	.scl	2;
	.type	32;
	.endef
	.globl	"__real@4076880000000000"       // -- Begin function _JIT_ENTRY
	.section	.rdata,"dr",discard,"__real@4076880000000000"
	.p2align	3, 0x0
"__real@4076880000000000":
	.xword	0x4076880000000000              // double 360.5
	.globl	"__real@3f91df46a2529d39"
	.section	.rdata,"dr",discard,"__real@3f91df46a2529d39"
	.p2align	3, 0x0
"__real@3f91df46a2529d39":
	.xword	0x3f91df46a2529d39              // double 0.017453292519943295
	.text
	.globl	_JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	ldur	x8, [x21, #-8]
	tbz	w8, #0, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	ldr	x9, [x8, #8]
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	cbnz	x9, 0
// %bb.2:
	ldr	d0, [x8, #32]
	adrp	x9, "__real@4076880000000000"
	ldr	d2, [x9, :lo12:"__real@4076880000000000"]
	fabs	d1, d0
	fcmp	d1, d2
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_1:
	b.hi	0
.LBB0_4:
	adrp	x9, "__real@3f91df46a2529d39"
	ldr	d1, [x9, :lo12:"__real@3f91df46a2529d39"]
	fmul	d0, d0, d1
	str	d0, [x8, #32]
.L_JIT_CONTINUE:
                                        // -- End function
	.section	.debug$S,"dr"
	.p2align	2, 0x0
	.word	4                               // Debug section magic
	.word	241
	.word	.Ltmp1-.Ltmp0                   // Subsection size
.Ltmp0:
	.hword	.Ltmp3-.Ltmp2                   // Record length
.Ltmp2:
	.hword	4353                            // Record kind: S_OBJNAME
	.word	0                               // Signature
	.byte	0                               // Object name
	.p2align	2, 0x0
.Ltmp3:
	.hword	.Ltmp5-.Ltmp4                   // Record length
.Ltmp4:
	.hword	4412                            // Record kind: S_COMPILE3
	.word	16384                           // Flags and language
	.hword	246                             // CPUType
	.hword	0                               // Frontend version
	.hword	0
	.hword	0
	.hword	0
	.hword	22018                           // Backend version
	.hword	0
	.hword	0
	.hword	0
	.byte	0                               // Null-terminated compiler version string
	.p2align	2, 0x0
.Ltmp5:
.Ltmp1:
	.p2align	2, 0x0
	.addrsig
