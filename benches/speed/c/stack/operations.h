/* The machine's data, as src/stack/state.rs lays it out, and what the operators mean, for the stencils and the
 * ceiling. An operator that can fail has a separate test, which must pass first. */
#include <stdbool.h>
#include <stdint.h>

#include "../status.h"

/* The parser has checked the types, so a value has no tag. */
typedef union {
    int64_t integer;
    double number;
} Value;

typedef struct {
    /* The last place where a frame may start. */
    Value *limit;
    uint8_t *memory;
    /* At least 8. */
    uint64_t memory_size;
} Machine;

static inline int64_t add_int(int64_t a, int64_t b) { return (uint64_t)a + (uint64_t)b; }
static inline int64_t sub_int(int64_t a, int64_t b) { return (uint64_t)a - (uint64_t)b; }
static inline int64_t mul_int(int64_t a, int64_t b) { return (uint64_t)a * (uint64_t)b; }
static inline int64_t bit_and(int64_t a, int64_t b) { return a & b; }
static inline int64_t bit_xor(int64_t a, int64_t b) { return a ^ b; }
static inline int64_t shift_left(int64_t a, int64_t b) { return (uint64_t)a << (b & 63); }
static inline int64_t shift_right(int64_t a, int64_t b) { return (uint64_t)a >> (b & 63); }
static inline int64_t lt_int(int64_t a, int64_t b) { return a < b; }
static inline int64_t le_int(int64_t a, int64_t b) { return a <= b; }
static inline int64_t eq_int(int64_t a, int64_t b) { return a == b; }

static inline bool is_divisor(int64_t b) { return b != 0; }
static inline int64_t rem_int(int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }

static inline double add_float(double a, double b) { return a + b; }
static inline double sub_float(double a, double b) { return a - b; }
static inline double mul_float(double a, double b) { return a * b; }
static inline double div_float(double a, double b) { return a / b; }
static inline int64_t lt_float(double a, double b) { return a < b; }

static inline double to_float(int64_t a) { return a; }
static inline bool fits_int(double a) { return a >= -0x1p63 && a < 0x1p63; }
static inline int64_t to_int(double a) { return a; }

static inline bool in_bounds(const Machine *vm, uint64_t address, uint64_t size) {
    return address <= vm->memory_size - size;
}

/* An address need not be aligned. */
#define ACCESSORS(name, Operand, Stored)                                                 \
    static inline Operand load_##name(const Machine *vm, int64_t address) {              \
        Stored stored;                                                                   \
        __builtin_memcpy(&stored, vm->memory + address, sizeof stored);                  \
        return stored;                                                                   \
    }                                                                                    \
    static inline void store_##name(const Machine *vm, int64_t address, Operand value) { \
        Stored stored = value;                                                           \
        __builtin_memcpy(vm->memory + address, &stored, sizeof stored);                  \
    }

ACCESSORS(byte, int64_t, uint8_t)
ACCESSORS(int, int64_t, int64_t)
ACCESSORS(float, double, double)
