/* Each stencil changes `x`, and `done` returns it. */
#include <stdint.h>

#define STENCIL_RESULT uint64_t
#define STENCIL_PARAMS uint64_t x, uint64_t *memory
#define STENCIL_ARGS x, memory
#include <stencilopt.h>

STENCIL_HOST uint64_t host_mix(uint64_t a, uint64_t b);
STENCIL_HOST uint64_t host_words[4];

STENCIL_EXIT(target);
STENCIL_EXIT(other);
STENCIL_CALLEE(function);

STENCIL_ENTER(enter);
STENCIL(done) { return x; }

static inline uint64_t f32_bits(float value) {
    return (union { float from; uint32_t to; }){value}.to;
}

static inline uint64_t f64_bits(double value) {
    return (union { double from; uint64_t to; }){value}.to;
}

/* What a compiler would fold, if it took a hole for an object's address. */
#define HOLES(type, widen)                                                           \
    STENCIL_HOLE(type, a_##type);                                                    \
    STENCIL_HOLE(type, b_##type);                                                    \
    STENCIL(load_##type, a_##type) {                                                 \
        x = widen(a_##type());                                                       \
        STENCIL_CONTINUE();                                                          \
    }                                                                                \
    STENCIL(facts_##type, a_##type, b_##type) {                                      \
        uint64_t a = widen(a_##type()), b = widen(b_##type());                       \
        x = (a == 0) | (a == b) << 1 | (a % 2 == 1) << 2 | ((int64_t)a < 0) << 3;    \
        STENCIL_CONTINUE();                                                          \
    }

HOLES(u8, (uint64_t))
HOLES(u16, (uint64_t))
HOLES(u32, (uint64_t))
HOLES(u64, (uint64_t))
HOLES(i8, (uint64_t))
HOLES(i16, (uint64_t))
HOLES(i32, (uint64_t))
HOLES(i64, (uint64_t))
HOLES(f32, f32_bits)
HOLES(f64, f64_bits)
HOLES(ptr, (uintptr_t))

STENCIL(add, a_i32) {
    x += a_i32();
    STENCIL_CONTINUE();
}

STENCIL(jump, target) { STENCIL_JUMP(target); }

STENCIL(jump_if_zero, target) {
    if (x == 0) STENCIL_JUMP(target);
    STENCIL_CONTINUE();
}

STENCIL(jump_if_odd, target) {
    if (x & 1) STENCIL_JUMP(target);
    STENCIL_CONTINUE();
}

STENCIL(jump_if_small, target) {
    if ((uint32_t)x < 4) STENCIL_JUMP(target);
    STENCIL_CONTINUE();
}

STENCIL(choose, target, other) {
    if ((uint32_t)x < 10) STENCIL_JUMP(target);
    STENCIL_JUMP(other);
}

STENCIL(call, function) {
    x = STENCIL_CALL(function, x, memory) + 1;
    STENCIL_CONTINUE();
}

STENCIL(mix, a_u8) {
    x = host_mix(x, a_u8());
    STENCIL_CONTINUE();
}

STENCIL(host_word) {
    host_words[1] = x;
    x = host_words[1] + host_words[3];
    STENCIL_CONTINUE();
}

/* ---- What only C has ---- */

STENCIL(scale) {
    x = (int32_t)((int32_t)x * 2.5 + 1000.25);
    STENCIL_CONTINUE();
}

/* An aligned load of a vector constant. */
STENCIL(vector) {
    typedef uint32_t lanes __attribute__((vector_size(16)));
    *(volatile lanes *)memory = *(volatile lanes *)memory ^ (lanes){1, 2, 3, 4};
    x = memory[1];
    memory[0] = memory[1] = 0;
    STENCIL_CONTINUE();
}

static const uint16_t primes[] __attribute__((aligned(64))) = {2, 3, 5, 7, 11, 13, 17, 19};
static const char *const words[] = {"zero", "one", "two", "three"};

STENCIL(prime) {
    uintptr_t address = (uintptr_t)primes;
    __asm__("" : "+r"(address));
    x = primes[x & 7] + *(volatile const uint16_t *)&primes[3] + address % 64;
    STENCIL_CONTINUE();
}

STENCIL(letter) {
    x = words[x & 3][1];
    STENCIL_CONTINUE();
}

STENCIL(dispatch, target) {
    switch ((uint32_t)x) {
    case 0: x = host_mix(x, 9); break;
    case 1: x <<= 7; break;
    case 2: STENCIL_JUMP(target);
    case 3: x = ~x; break;
    case 4: return 44;
    case 5: x *= x; break;
    case 6: memory[2] = 1; break;
    case 7: x = x * 9 + memory[0]; break;
    case 8: x ^= 0x70 + memory[1]; break;
    case 9: x -= 20 + memory[0]; break;
    case 10: x = memory[1]; break;
    case 11: x |= 0x100; break;
    case 12: x = host_mix(3, x); break;
    case 13: x >>= 1; break;
    case 14: return 45;
    }
    STENCIL_CONTINUE();
}

static __attribute__((noinline)) uint32_t nth_prime(uint32_t n) { return primes[n & 7]; }

static __attribute__((noinline)) uint32_t sum_primes(uint32_t n) {
    return n ? (uint32_t)host_mix(nth_prime(n), sum_primes(n - 1)) : 0;
}

STENCIL(helper) {
    x = sum_primes((uint32_t)x);
    STENCIL_CONTINUE();
}

STENCIL(same_helper) {
    x = nth_prime((uint32_t)x) + 100;
    STENCIL_CONTINUE();
}

/* Each object has one address of its own in a program, whatever it holds. */
static const struct node { const struct node *next; __typeof__(host_mix) *mix; } nil = {0}, none = {0}, ring[2] = {
    {&ring[1], host_mix},
    {&ring[0], 0},
};
static const char paged[8] __attribute__((aligned(8192))) = {5};

STENCIL(name_object) {
    static const void *const objects[] = {&nil, &none, &ring[1], paged};
    x = (uintptr_t)(x == 4 ? (const void *)nth_prime : objects[x & 3]);
    STENCIL_CONTINUE();
}

STENCIL(know_object) {
    const struct node *node = (const struct node *)(uintptr_t)x;
    if (node == &nil) return 10;
    if (node == &none) return 11;
    if (node == &ring[1]) return node->next->mix(100, node->next->next == node);
    if (x == (uintptr_t)nth_prime) return 14;
    return x % 8192 + *(const char *)node;
}
