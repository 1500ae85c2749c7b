	.file	"<stdin>"
	.text
	.globl	_JIT_ENTRY
	.type	_JIT_ENTRY, @function
# JIT: HOT #####################################################################
_JIT_ENTRY:
	movq	-8(%rsi), %rax
	testb	$1, %al
	jne	_JIT_JUMP_TARGET
	cmpq	$0, 8(%rax)
	jne	_JIT_JUMP_TARGET
	movsd	32(%rax), %xmm0
	movsd	.LC1(%rip), %xmm2
	movaps	%xmm0, %xmm1
	andps	.LC0(%rip), %xmm1
	comisd	%xmm1, %xmm2
	jb	_JIT_JUMP_TARGET
.L3:
	mulsd	.LC2(%rip), %xmm0
	movsd	%xmm0, 32(%rax)
.L_JIT_CONTINUE:
	.size	_JIT_ENTRY, .-_JIT_ENTRY
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	-1
	.long	2147483647
	.long	0
	.long	0
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1:
	.long	0
	.long	1081509888
	.align 8
.LC2:
	.long	-1571644103
	.long	1066524486
	.hidden	_JIT_JUMP_TARGET
	.section	.note.GNU-stack,"",@progbits
