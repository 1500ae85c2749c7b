	.file	"slots.c"
	.text
	.globl	op_stack_offset
	.p2align	4
	.type	op_stack_offset,@function
op_stack_offset:
	movq	%rsi, -24(%rsp)
	movq	%rdx, -16(%rsp)
	andl	$1, %edi
	leaq	(%rsp,%rdi,8), %rax
	addq	$-24, %rax
	movq	(%rax), %rdi
	jmp	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_stack_offset, .Lfunc_end0-op_stack_offset

	.section	".note.GNU-stack","",@progbits
