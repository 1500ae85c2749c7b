	.text
	.file	"versions.c"
	.globl	op_order_bit
	.p2align	2
	.type	op_order_bit,@function
op_order_bit:
	cmp	x0, x1
	cset	w8, ge
	cset	w9, le
	orr	w8, w9, w8, lsl #1
	mov	w9, #1
	lsl	w8, w9, w8
	tst	x8, x2
	csel	x0, x2, x1, eq
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_order_bit, .Lfunc_end0-op_order_bit

	.globl	op_tagged_index
	.p2align	2
	.type	op_tagged_index,@function
op_tagged_index:
	lsl	x8, x1, #1
	and	x8, x8, #0xfffffffffffffff8
	ldr	x0, [x3, x8]
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_tagged_index, .Lfunc_end1-op_tagged_index

	.globl	op_same_untagged
	.p2align	2
	.type	op_same_untagged,@function
op_same_untagged:
	and	x8, x0, #0xfffffffffffffffe
	and	x9, x1, #0xfffffffffffffffe
	cmp	x8, x9
	cset	w0, eq
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_same_untagged, .Lfunc_end2-op_same_untagged

	.section	".note.GNU-stack","",@progbits
