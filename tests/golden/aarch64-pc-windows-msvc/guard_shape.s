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
	.text
	.globl	_JIT_ENTRY                      // -- Begin function _JIT_ENTRY
	.p2align	2
# JIT: HOT #####################################################################
_JIT_ENTRY:                             // @_JIT_ENTRY
// %bb.0:
	adrp	x8, _JIT_OPARG_16
	add	x8, x8, :lo12:_JIT_OPARG_16
	add	x8, x20, w8, uxth #3
	ldr	x8, [x8, #16]
	tbz	w8, #0, .L_JIT_BLOCK_0
# JIT: COLD ####################################################################
	b	_JIT_JUMP_TARGET
# JIT: HOT #####################################################################
.L_JIT_BLOCK_0:
// %bb.1:
	ldr	w8, [x8, #16]
	adrp	x9, _JIT_OPERAND0_32
	add	x9, x9, :lo12:_JIT_OPERAND0_32
	cmp	w8, w9
CUSTOM_AARCH64_BRANCH19_JIT_RELOCATION__JIT_JUMP_TARGET_JIT_RELOCATION_0:
	b.ne	0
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
	.addrsig_sym _JIT_OPARG_16
	.addrsig_sym _JIT_OPERAND0_32
