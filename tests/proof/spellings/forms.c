// Each stencil in two spellings. forms.ARCH-plain.s is what this makes of the first, and forms.ARCH-other.s, with -DOTHER,
// of the second:
//     ARCH-linux-gnu-gcc -O1 -foptimize-sibling-calls -S -fno-pic -fno-asynchronous-unwind-tables -fno-unwind-tables -fno-ident
// GCC keeps more of a source's spelling than clang does.

#include "op.h"

#ifdef OTHER
#define EITHER(plain, other) other
#else
#define EITHER(plain, other) plain
#endif

// Has the compiler put a value in a register here, and forget what it is.
#define HIDE(value) ({ __auto_type hidden = value; __asm__ volatile("" : "+r"(hidden)); hidden; })
#define AS(type, value) (((union { __typeof__(value) from; type to; }){value}).to)
#define SIGN (1ull << 63)

#ifdef __x86_64__
#define CROWD __asm__ volatile("" ::: "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11")
#else
#define CROWD __asm__ volatile("" ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", \
                               "x14", "x15", "x16", "x17", "x18")
#endif

extern u64 table[];

OP(remainder, a = EITHER(a % b, a - HIDE(a / b) * b))
OP(negate, *(double *)p = EITHER(-x, AS(double, AS(u64, x) ^ SIGN)))
OP(negate_product, *(double *)p = EITHER(-(x * x), AS(double, HIDE(HIDE(AS(u64, x * x)) + SIGN))))
OP(magnitude, *(double *)p = EITHER(__builtin_fabs(x), AS(double, AS(u64, x) & ~SIGN)))
OP(negative, *(double *)p = EITHER(-AS(double, HIDE(AS(u64, __builtin_fabs(x)))), AS(double, AS(u64, x) | SIGN)))
OP(copy_sign, *(double *)p = EITHER(__builtin_copysign(x, y), AS(double, (AS(u64, x) & ~SIGN) | (AS(u64, y) & SIGN))))
OP(copy_sign_by_xor,
   *(double *)p = EITHER(__builtin_copysign(x, y), AS(double, AS(u64, x) ^ HIDE((AS(u64, x) ^ AS(u64, y)) & SIGN))))
OP(copy_single_sign, float f = x; float g = y;
   *(float *)p = EITHER(__builtin_copysignf(f, g), AS(float, (AS(u32, f) & 0x7fffffff) | (AS(u32, g) & 0x80000000))))
OP(diamond, a = EITHER(a < b ? c : a, a < b ? HIDE(c) : a))
OP(shift_count, a <<= EITHER(b, HIDE(b & 63)))
OP(narrow, a = EITHER((u32)a * 3 + (u32)b, (u32)HIDE(a * 3 + b)))
OP(narrow_product, a = EITHER((u32)a * (u32)b, (u32)HIDE(a * b)))
OP(narrow_signed, a = EITHER((i32)a >> 3, HIDE((i64)(i32)a) >> 3))
OP(narrow_comparison, if (EITHER((i32)a < (i32)b, HIDE((i64)(i32)a) < HIDE((i64)(i32)b))) LEAVE)
OP(commuted, a = EITHER(b * c + a, HIDE(c) * b + HIDE(a)))
OP(mirrored, if (EITHER(a < b, HIDE(b) > a)) LEAVE)
OP(multiply, a *= EITHER(45, HIDE(45)))
OP(symbol_offset, a = EITHER(table[b], *HIDE(&table[b])))
OP(pool, *(double *)p = x / EITHER(0.1, AS(double, HIDE(0x3fb999999999999a))))
OP(pool_mask, *(double *)p = EITHER(__builtin_fabs(x), AS(double, HIDE(HIDE(HIDE(AS(u64, x)) << 1) >> 1))))
OP(stored_immediate, *p = EITHER(0, HIDE(0ull)))
OP(spilled, a += b; EITHER(, CROWD); a *= c)

OP(same_in_each_arm, u64 *at = p + 2; u64 i = 2; do {
       if (EITHER(*at, p[i])) { *p = a; i = EITHER(0, HIDE(i + 1)); } else { i = EITHER(0, HIDE(i + 1)); p[1] = b; }
   } while (EITHER(*++at, p[i]) != c))
OP(sibling, u64 offset = EITHER(0, HIDE(a << 3));
   do { a ^= EITHER(p[a], *(u64 *)((u8 *)p + offset)) & b; offset = EITHER(0, HIDE(a << 3)); } while (a != c))
