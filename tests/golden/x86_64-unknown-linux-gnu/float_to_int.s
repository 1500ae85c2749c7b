	.file	"-"
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0                          # -- Begin function _JIT_ENTRY
.LCPI0_0:
	.quad	0x7fffffffffffffff              # double NaN
	.quad	0x7fffffffffffffff              # double NaN
	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI0_1:
	.quad	0x41cdcd6500000000              # double 1.0E+9
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY,@function
# JIT: HOT #####################################################################
_JIT_ENTRY:                             # @_JIT_ENTRY
# %bb.0:
	movq	-8(%r13), %rdi
	testb	$1, %dil
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.1:
	cmpq	$0, 8(%rdi)
	jne	_JIT_JUMP_TARGET                # TAILCALL
# %bb.2:
	movsd	32(%rdi), %xmm0                 # xmm0 = mem[0],zero
	movapd	.LCPI0_0(%rip), %xmm1           # xmm1 = [NaN,NaN]
	andpd	%xmm0, %xmm1
	movsd	.LCPI0_1(%rip), %xmm2           # xmm2 = [1.0E+9,0.0E+0]
	ucomisd	%xmm1, %xmm2
	jbe	_JIT_JUMP_TARGET                # TAILCALL
# %bb.3:
	cvttsd2si	%xmm0, %rax
	leaq	1(,%rax,2), %rax
	movq	%rax, -8(%r13)
	movq	(%rdi), %rax
	testq	%rax, %rax
	js	.L_JIT_CONTINUE
# %bb.4:
	decq	%rax
	movq	%rax, (%rdi)
	jne	.L_JIT_CONTINUE
# %bb.5:
	pushq	%rax
	callq	*vm_free@GOTPCREL(%rip)
	addq	$8, %rsp
.L_JIT_CONTINUE:
.Lfunc_end0:
	.size	_JIT_ENTRY, .Lfunc_end0-_JIT_ENTRY
                                        # -- End function
	.hidden	_JIT_JUMP_TARGET
	.section	".note.GNU-stack","",@progbits
	.addrsig
