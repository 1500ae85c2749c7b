/* A small machine in the shape of CPython's uops. `stencil.c` compiles each into a stencil, and `host.c` also calls each
 * directly. A name's suffix says how many cached values the uop takes and gives; 3.14 has those in memory. */
#include <stdint.h>

enum outcome { NEXT, JUMP, FAIL, LEAVE };

typedef struct {
    uint64_t *locals;
    uintptr_t cache[3], executor;
    uint16_t oparg;
    uint32_t target;
    uint64_t operand0, operand1;
} uop_state;

HOST_API uintptr_t host_word;
HOST_API HOST_CONVENTION uintptr_t host_mix(uintptr_t a, uintptr_t b);

#define UOP(name, suffix) static inline __attribute__((always_inline, unused)) enum outcome run##name(uop_state *s)
#define TOP s->cache[0]

UOP(_START, r01) { TOP = s->executor; return NEXT; }
UOP(_LOAD, r11) { TOP += s->locals[s->oparg]; return NEXT; }
UOP(_STORE, r11) { s->locals[s->oparg] = TOP; return NEXT; }
UOP(_OPERANDS, r11) { TOP = (TOP ^ s->operand0 ^ s->operand0 >> 32) + (uint16_t)s->operand1 + s->target; return NEXT; }
UOP(_WORD, r11) { TOP += host_word++; return NEXT; }
UOP(_SCALE, r11) { TOP += (int32_t)((uint8_t)TOP * 2.5 + 0.25); return NEXT; }
UOP(_GUARD, r11) { return TOP % 512 == 5 ? JUMP : NEXT; }
UOP(_SPREAD, r13) { s->cache[1] = TOP + 1, s->cache[2] = TOP * 3; return NEXT; }
UOP(_CALL, r33) { s->cache[1] = host_mix(s->cache[1], s->oparg); return s->cache[1] % 512 == 7 ? FAIL : NEXT; }
UOP(_GATHER, r31) { TOP += s->cache[1] ^ s->cache[2]; return NEXT; }
UOP(_RETURN, r11) { s->locals[0] += TOP + s->oparg; return LEAVE; }
UOP(_ERROR, r00) { s->locals[0] += 99; return LEAVE; }
UOP(_FATAL_ERROR, r00) { (void)s; __builtin_trap(); }

/* Its variants differ in length, by more than a few no-ops. */
UOP(_EITHER, r11) {
    if (s->oparg & 1) {
#pragma GCC unroll 16
        for (int i = 1; i <= 16; i++) ((volatile uint64_t *)s->locals)[i] = TOP + i;
    }
    if (s->oparg & 2) TOP += ((volatile uint64_t *)s->locals)[3];
    return NEXT;
}

UOP(_RARE_CALL, r11) {
    if (__builtin_expect(TOP % 4 == 0, 0)) TOP = host_mix(TOP, s->oparg);
    return NEXT;
}

UOP(_VECTOR, r11) {
    typedef uint32_t lanes __attribute__((vector_size(16), may_alias));
    *(volatile lanes *)&s->locals[2] ^= (lanes){1, 2, 3, 4};
    return NEXT;
}

UOP(_TABLES, r11) {
    static const char *const words[] = {"zero", "one", "two", "three"};
    switch (TOP % 8) {
    case 0: TOP += words[TOP >> 3 & 3][1]; break;
    case 1: TOP = ~TOP; break;
    case 2: s->locals[1] = TOP; break;
    case 3: TOP *= TOP; break;
    case 4: TOP += s->locals[1]; break;
    case 5: TOP = host_mix(3, TOP); break;
    case 6: TOP >>= 1; break;
    }
    return NEXT;
}
