/* The machine's data, as src/machine.rs lays it out. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum Tag { NIL, INT, FLOAT, ARRAY };

typedef struct Array Array;

typedef struct {
    union {
        int64_t integer;
        double number;
        Array *array;
    };
    uint32_t tag;
} Value;

struct Array {
    Value *items;
    size_t length;
};

typedef struct {
    /* The last place where a frame may start. */
    Value *limit;
} Machine;

enum Status { OK, OVERFLOW, WRONG_TYPE, OUT_OF_BOUNDS, DIVISION_BY_ZERO, TOO_DEEP };
enum Operator { ADD, SUB, MUL, DIV };
enum Comparison { LT, LE, EQ, NE };

/* Takes its argument in `*value`, and leaves its result there. */
typedef enum Status Builtin(Machine *vm, Value *value);
