// Stencils that two releases of clang spell differently. versions.aarch64-N.s is clang N's, with -Os and the
// other options that levels.c gives.

#include "op.h"

OP(order_bit, a = (1 << (2 * ((i64)a >= (i64)b) + ((i64)a <= (i64)b))) & c ? b : c)
OP(tagged_index, a = p[(i64)b >> 2])
OP(same_untagged, a = (u64 *)(a & ~1ull) == (u64 *)(b & ~1ull))
