/* The operations of the example's stencils/ops.c, on C locals in place of slots. Each makes the same tests in the same
 * order as its stencil. The example stands alone, so it does not share this file. */
#include "../../../../examples/vm/stencils/vm.h"

#define OPERATION static inline __attribute__((always_inline))

/* Out of line and cold, as stencilopt takes a call to be. The host sees only these functions' copies of the values. */
#define SLOW_PATH static __attribute__((cold, noinline))

/* Nil if a type is wrong. */
SLOW_PATH Value slow_arithmetic(enum Operator operator, Value left, Value right) {
    bool (*host)(enum Operator, Value *, const Value *, const Value *) = (void *)ADDRESS_OF_vm_arithmetic;
    Value result;
    return host(operator, &result, &left, &right) ? result : (Value){.tag = NIL};
}

SLOW_PATH int slow_compare(enum Comparison comparison, Value left, Value right) {
    int (*host)(enum Comparison, const Value *, const Value *) = (void *)ADDRESS_OF_vm_compare;
    return host(comparison, &left, &right);
}

/* A slot's payload is two locals. With `Value`'s union, clang keeps a float in an integer register between operations,
 * and the moves make a loop on floats slower than the stencils. An array's address is in `integer`. */
#define HAS_OWN_LOCAL
typedef struct {
    int64_t integer;
    double number;
    uint32_t tag;
} Local;

OPERATION Local to_local(Value value) { return (Local){value.integer, value.number, value.tag}; }

OPERATION Value to_value(Local local) {
    if (local.tag == FLOAT) return (Value){.number = local.number, .tag = FLOAT};
    return (Value){.integer = local.integer, .tag = local.tag};
}

OPERATION Array *as_array(Local local) { return (Array *)local.integer; }
OPERATION Local from_literal(int64_t integer) { return (Local){.integer = integer, .tag = INT}; }
OPERATION Local from_float(double number) { return (Local){.number = number, .tag = FLOAT}; }
OPERATION bool both(enum Tag tag, Local left, Local right) { return left.tag == tag && right.tag == tag; }

OPERATION enum Status give(Local *result, Local value) {
    *result = value;
    return OK;
}

OPERATION enum Status ask_host(Local *result, enum Operator operator, Local left, Local right) {
    *result = to_local(slow_arithmetic(operator, to_value(left), to_value(right)));
    return result->tag == NIL ? WRONG_TYPE : OK;
}

#define ARITHMETIC(name, OPERATOR, sign)                                                              \
    OPERATION enum Status name(Local *result, Local left, Local right) {                              \
        if (both(INT, left, right)) {                                                                 \
            int64_t integer;                                                                          \
            if (__builtin_##name##_overflow(left.integer, right.integer, &integer)) return OVERFLOW;  \
            return give(result, from_literal(integer));                                               \
        }                                                                                             \
        if (both(FLOAT, left, right)) return give(result, from_float(left.number sign right.number)); \
        return ask_host(result, OPERATOR, left, right);                                               \
    }

ARITHMETIC(add, ADD, +)
ARITHMETIC(sub, SUB, -)
ARITHMETIC(mul, MUL, *)

OPERATION enum Status add_small(Local *result, Local left, int32_t small) {
    if (left.tag == INT) return add(result, left, from_literal(small));
    if (left.tag == FLOAT) return give(result, from_float(left.number + small));
    return WRONG_TYPE;
}

OPERATION enum Status divide(Local *result, Local left, Local right) {
    if (both(FLOAT, left, right)) return give(result, from_float(left.number / right.number));
    return ask_host(result, DIV, left, right);
}

OPERATION enum Status rem(Local *result, Local left, Local right) {
    if (!both(INT, left, right)) return WRONG_TYPE;
    if (right.integer == 0) return DIVISION_BY_ZERO;
    return give(result, from_literal(right.integer == -1 ? 0 : left.integer % right.integer));
}

#define BITWISE(name, expression)                                        \
    OPERATION enum Status name(Local *result, Local left, Local right) { \
        if (!both(INT, left, right)) return WRONG_TYPE;                  \
        return give(result, from_literal(expression));                   \
    }

BITWISE(bit_and, left.integer & right.integer)
BITWISE(bit_xor, left.integer ^ right.integer)
BITWISE(shift_right, left.integer >> (right.integer & 63))

#define COMPARE(name, COMPARISON, sign)                                             \
    OPERATION enum Status name(bool *holds, Local left, Local right) {              \
        if (both(INT, left, right)) {                                               \
            *holds = left.integer sign right.integer;                               \
        } else if (both(FLOAT, left, right)) {                                      \
            *holds = left.number sign right.number;                                 \
        } else {                                                                    \
            int answer = slow_compare(COMPARISON, to_value(left), to_value(right)); \
            if (answer < 0) return WRONG_TYPE;                                      \
            *holds = answer;                                                        \
        }                                                                           \
        return OK;                                                                  \
    }

COMPARE(compare_lt, LT, <)
COMPARE(compare_le, LE, <=)
COMPARE(compare_eq, EQ, ==)
COMPARE(compare_ne, NE, !=)

OPERATION enum Status check_index(Local array, Local index) {
    if (array.tag != ARRAY || index.tag != INT) return WRONG_TYPE;
    return (uint64_t)index.integer < as_array(array)->length ? OK : OUT_OF_BOUNDS;
}

OPERATION enum Status get(Local *result, Local array, Local index) {
    enum Status status = check_index(array, index);
    if (status == OK) *result = to_local(as_array(array)->items[index.integer]);
    return status;
}

OPERATION enum Status set(Local array, Local index, Local item) {
    enum Status status = check_index(array, index);
    if (status == OK) as_array(array)->items[index.integer] = to_value(item);
    return status;
}
