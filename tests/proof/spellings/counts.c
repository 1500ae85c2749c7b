// Counted loops and narrow divisions, compiled as levels.c says.

#include "op.h"

OP(int_index, for (int i = 0; i < (int)b; i++) a += ((i32 *)p)[i])
OP(unsigned_index, for (u32 i = 0; i < (u32)b; i++) p[i] = c)
OP(long_index, for (i64 i = 0; i < (i64)b; i++) p[i] += c)
OP(downwards, for (int i = b; i > 0; i--) a = a * 3 + 1)
OP(from_one, for (u64 i = 1; i < b; i++) if (p[i - 1] > p[i]) LEAVE)
OP(eight_times, u32 h = a; for (int i = 0; i < 8; i++) h = h >> 1 ^ (h & 1 ? 0xedb88320 : 0); a = h)
OP(two_divisions, a = (i32)a / 7 + (i32)b % 3)
OP(short_quotient, a = (u16)a / 10)
OP(half, a = (i32)a / 2)
