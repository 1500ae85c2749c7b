/* Stencils whose holes land in immediates and displacements, or decide branches. They go with those of stencils.c. */
#include <stdint.h>

#define STENCIL_RESULT uint64_t
#define STENCIL_PARAMS uint64_t x, uint64_t *memory
#define STENCIL_ARGS x, memory
#include <stencilopt.h>

STENCIL_HOST uint64_t host_mix(uint64_t a, uint64_t b);
STENCIL_EXIT(target);
STENCIL_HOLE(u8, shift);

#define STEP(name, hole, ...) \
    STENCIL(name, hole) {     \
        __VA_ARGS__;          \
        STENCIL_CONTINUE();   \
    }

/* Hides a value from the compiler. */
static inline uintptr_t opaque(uintptr_t value) {
    __asm__("" : "+r"(value));
    return value;
}

/* Mixes `x` into the total. */
STENCIL(note) {
    memory[3] = memory[3] * 31 + x;
    STENCIL_CONTINUE();
}

STENCIL(total) {
    x = memory[3];
    STENCIL_CONTINUE();
}

/* Makes `x` the offset that takes an index of `x` back to the start of the memory, and puts a pattern there. */
STEP(aim, shift, x = -(x << shift()), memory[0] = 0x8877665544332211, memory[1] = 0)

typedef uint64_t pair __attribute__((vector_size(16), may_alias));

#define AT(element, index) (*(volatile element *)(opaque((uintptr_t)memory + x) + (uintptr_t)(index) * sizeof(element)))
#define MARK(value) (*(volatile uint64_t *)memory = (value))

#define FOLDS(type, value)                                                                                   \
    STENCIL_HOLE(type, h_##type);                                                                            \
    STEP(sum_##type, h_##type, x += value)                                                                   \
    STEP(difference_##type, h_##type, x -= value)                                                            \
    STEP(product_##type, h_##type, x *= value)                                                               \
    STEP(mask_##type, h_##type, x &= value)                                                                  \
    STEP(shifted_##type, h_##type, x = x << (value & 63) ^ (uint32_t)x >> (value & 31))                      \
    STEP(sum32_##type, h_##type, x = (uint32_t)((uint32_t)x + (uint32_t)value))                              \
    STEP(derived_##type, h_##type, x += ((int64_t)value >> 3 ^ value << (value & 7)) | (value < 100))        \
    STEP(store_##type, h_##type, x = (MARK(value), *(volatile uint64_t *)memory))                            \
    STEP(store8_##type, h_##type, x = (MARK(0), *(volatile uint8_t *)memory = value, *(volatile uint64_t *)memory)) \
    STEP(below_##type, h_##type, MARK(0); if (x < value) MARK(1); x = memory[0])                             \
    STEP(less_##type, h_##type, MARK(0); if ((int64_t)value < (int64_t)x) MARK(1); x = memory[0])            \
    STEP(less32_##type, h_##type, MARK(0); if ((int32_t)x < (int32_t)value) MARK(1); x = memory[0])          \
    STEP(at0_##type, h_##type, x = AT(uint8_t, value))                                                       \
    STEP(at1_##type, h_##type, x = AT(uint16_t, value))                                                      \
    STEP(at2_##type, h_##type, x = AT(uint32_t, value))                                                      \
    STEP(at3_##type, h_##type, x = AT(uint64_t, value))                                                      \
    STEP(at4_##type, h_##type, pair both = AT(pair, value); x = both[0] + both[1])                           \
    STEP(unscaled_##type, h_##type, x = *(volatile uint64_t *)(opaque((uintptr_t)memory + x) + (uintptr_t)value)) \
    STEP(decide_##type, h_##type, MARK(0); if (value == 0) MARK(1); else if ((int64_t)value < 100) MARK(2); x = memory[0]) \
    STENCIL(leave_##type, h_##type, target) {                                                                \
        if (value > 4095) STENCIL_JUMP(target);                                                              \
        STENCIL_CONTINUE();                                                                                  \
    }

#define INTEGER(type) FOLDS(type, (uint64_t)h_##type())
INTEGER(u8)
INTEGER(u16)
INTEGER(u32)
INTEGER(u64)
INTEGER(i8)
INTEGER(i16)
INTEGER(i32)
INTEGER(i64)
FOLDS(ptr, (uint64_t)(uintptr_t)h_ptr())
FOLDS(f32, (uint64_t)((union { float from; uint32_t to; }){h_f32()}.to))
FOLDS(f64, ((union { double from; uint64_t to; }){h_f64()}.to))

/* Its hot code ends with a branch, and its cold code goes to the continuation. */
STENCIL(guard_or_mix, target) {
    if ((uint32_t)x == 7) {
        STENCIL_ODDS(1);
        x = host_mix(x, 1);
        STENCIL_CONTINUE();
    }
    if ((uint32_t)x < 4) STENCIL_JUMP(target);
    STENCIL_CONTINUE();
}
