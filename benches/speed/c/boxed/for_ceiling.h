/* The stencils' operations, with the slow paths reached by address. */
#include "value.h"

/* Out of line and cold, as stencilopt takes a call to be. */
#define STENCIL_HOST static __attribute__((cold, noinline))
#include "operations.h"

#define HOST(name) ((__typeof__(name) *)ADDRESS_OF_##name)

static Value slow_arithmetic(enum Operator operator, Value left, Value right) {
    return HOST(slow_arithmetic)(operator, left, right);
}

static int slow_compare(enum Comparison comparison, Value left, Value right) {
    return HOST(slow_compare)(comparison, left, right);
}

OPERATION Value from_literal(int64_t integer) {
    return integer == (int32_t)integer ? from_int(integer) : from_float(integer);
}
