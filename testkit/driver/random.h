/* Seeded random numbers, for the tests' hosts in C. Set `seed` to start a sequence. */
#include <stddef.h>
#include <stdint.h>

static uint64_t seed;

static uint64_t mixed(uint64_t value) {
    value = (value ^ value >> 31) * 0x9e3779b97f4a7c15;
    return value ^ value >> 29;
}

static uint64_t any(void) { return mixed(mixed(++seed)); }

/* Often small, or next to a power of two or to one of `numbers`. */
static inline uint64_t number(const uint64_t *numbers) {
    size_t count = 1;
    while (numbers[count - 1]) count++;
    uint64_t step = any() % 3 - 1, sign = any() % 4 ? 1 : -1;
    switch (any() % 8) {
    case 0: return any();
    case 1: return any() % 4;
    case 2: return any() % 64;
    case 3: return sign * (any() % 5000);
    case 4: return sign * ((uint64_t)1 << any() % 64) + step;
    case 5: return sign * ((uint64_t)1 << "\7\10\14\17\20\37\40"[any() % 7]) + step;
    default: return sign * numbers[any() % count] + step;
    }
}

static inline double real(void) { return any() % 8 ? (int)(any() % 41 - 20) / 4.0 : any() % 2 ? 1e300 : __builtin_nan(""); }
