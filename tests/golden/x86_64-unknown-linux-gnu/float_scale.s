	.file	"-"
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0                          # -- Begin function _JIT_ENTRY
.LCPI0_0:
	.quad	0x7fffffffffffffff              # double NaN
	.quad	0x7fffffffffffffff              # double NaN
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI0_1:
	.quad	0x4076880000000000              # double 360.5
.LCPI0_2:
	.quad	0x3f91df46a2529d39              # double 0.017453292519943295
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rax
	testb	$1, %al
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$0, 8(%rax)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movsd	32(%rax), %xmm0                 # xmm0 = mem[0],zero
	movapd	.LCPI0_0(%rip), %xmm1           # xmm1 = [NaN,NaN]
	andpd	%xmm0, %xmm1
	movsd	.LCPI0_1(%rip), %xmm2           # xmm2 = [3.605E+2,0.0E+0]
	ucomisd	%xmm1, %xmm2
	jb	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	mulsd	.LCPI0_2(%rip), %xmm0
	movsd	%xmm0, 32(%rax)
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
