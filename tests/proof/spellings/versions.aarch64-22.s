	.file	"versions.c"
	.text
	.globl	op_order_bit
	.p2align	2
	.type	op_order_bit,@function
op_order_bit:
	mov	w8, #2
	cmp	x0, x1
	mov	w9, #1
	csel	w8, wzr, w8, lt
	cinc	w8, w8, le
	lsl	w8, w9, w8
	tst	x2, x8
	csel	x0, x2, x1, eq
	b	_JIT_CONTINUE
.Lfunc_end0:
	.size	op_order_bit, .Lfunc_end0-op_order_bit

	.globl	op_tagged_index
	.p2align	2
	.type	op_tagged_index,@function
op_tagged_index:
	lsr	x8, x1, #2
	ldr	x0, [x3, x8, lsl #3]
	b	_JIT_CONTINUE
.Lfunc_end1:
	.size	op_tagged_index, .Lfunc_end1-op_tagged_index

	.globl	op_same_untagged
	.p2align	2
	.type	op_same_untagged,@function
op_same_untagged:
	eor	x8, x1, x0
	cmp	x8, #2
	cset	w0, lo
	b	_JIT_CONTINUE
.Lfunc_end2:
	.size	op_same_untagged, .Lfunc_end2-op_same_untagged

	.section	".note.GNU-stack","",@progbits
