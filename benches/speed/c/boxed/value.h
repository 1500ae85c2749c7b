/* The machine's data, as src/boxed/value.rs and state.rs lay it out. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../status.h"

/* A double, or a NaN that no arithmetic makes, with a tag in its high bits. */
typedef uint64_t Value;

#define INT_TAG 0xfff9000000000000
#define ARRAY_TAG 0xfffa000000000000
#define ADDRESS_MASK 0x0000ffffffffffff
/* What the slow path of arithmetic returns if a type is wrong. */
#define NO_VALUE 0xffffffffffffffff

typedef struct {
    Value *items;
    size_t length;
} Array;

typedef struct {
    /* The last place where a frame may start. */
    Value *limit;
} Machine;

enum Operator { ADD, SUB, MUL, DIV, REM, AND, XOR, SHIFT_RIGHT };
enum Comparison { LT, LE, EQ, NE };

/* Takes its argument in `*value`, and leaves its result there. */
typedef enum Status Builtin(Machine *vm, Value *value);

typedef union {
    Value bits;
    double number;
} Pun;

static inline bool is_int(Value value) { return value >> 32 == INT_TAG >> 32; }
static inline bool is_float(Value value) { return value < INT_TAG; }
static inline bool is_array(Value value) { return value >> 48 == ARRAY_TAG >> 48; }

static inline int32_t as_int(Value value) { return (int32_t)value; }
static inline double as_float(Value value) { return (Pun){.bits = value}.number; }
static inline Array *as_array(Value value) { return (Array *)(value & ADDRESS_MASK); }

static inline Value from_int(int32_t integer) { return INT_TAG | (uint32_t)integer; }
static inline Value from_float(double number) { return (Pun){.number = number}.bits; }
