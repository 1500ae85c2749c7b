/* What the instructions mean, for the stencils and the ceiling. It comes after value.h and a definition of
 * STENCIL_HOST. Each operation handles two integers or two doubles itself, and leaves the rest to the host. */

STENCIL_HOST Value slow_arithmetic(enum Operator operator, Value left, Value right);
/* 1 if the comparison holds, 0 if not, -1 if a type is wrong. */
STENCIL_HOST int slow_compare(enum Comparison comparison, Value left, Value right);

/* In a ceiling's long functions the compiler would not inline all of these unasked. */
#define OPERATION static inline __attribute__((always_inline))

OPERATION enum Status give(Value *result, Value value) {
    *result = value;
    return OK;
}

OPERATION enum Status ask_host(Value *result, enum Operator operator, Value left, Value right) {
    Value value = slow_arithmetic(operator, left, right);
    return value == NO_VALUE ? WRONG_TYPE : give(result, value);
}

/* Integers that overflow go to the host, which makes a double. */
#define ARITHMETIC(name, OPERATOR, sign)                                             \
    OPERATION enum Status name(Value *result, Value left, Value right) {             \
        if (is_int(left) && is_int(right)) {                                         \
            int32_t integer;                                                         \
            if (!__builtin_##name##_overflow(as_int(left), as_int(right), &integer)) \
                return give(result, from_int(integer));                              \
        } else if (is_float(left) && is_float(right)) {                              \
            return give(result, from_float(as_float(left) sign as_float(right)));    \
        }                                                                            \
        return ask_host(result, OPERATOR, left, right);                              \
    }

ARITHMETIC(add, ADD, +)
ARITHMETIC(sub, SUB, -)
ARITHMETIC(mul, MUL, *)

OPERATION enum Status add_small(Value *result, Value left, int32_t small) {
    if (is_int(left)) return add(result, left, from_int(small));
    return add(result, left, from_float(small));
}

OPERATION enum Status divide(Value *result, Value left, Value right) {
    if (is_float(left) && is_float(right)) return give(result, from_float(as_float(left) / as_float(right)));
    return ask_host(result, DIV, left, right);
}

OPERATION enum Status rem(Value *result, Value left, Value right) {
    if (is_int(left) && is_int(right) && as_int(right) > 0) return give(result, from_int(as_int(left) % as_int(right)));
    return ask_host(result, REM, left, right);
}

#define BITWISE(name, OPERATOR, expression)                                           \
    OPERATION enum Status name(Value *result, Value left, Value right) {              \
        if (is_int(left) && is_int(right)) return give(result, from_int(expression)); \
        return ask_host(result, OPERATOR, left, right);                               \
    }

BITWISE(bit_and, AND, as_int(left) & as_int(right))
BITWISE(bit_xor, XOR, as_int(left) ^ as_int(right))
BITWISE(shift_right, SHIFT_RIGHT, as_int(left) >> (as_int(right) & 31))

#define COMPARE(name, COMPARISON, sign)                                \
    OPERATION enum Status name(bool *holds, Value left, Value right) { \
        if (is_int(left) && is_int(right)) {                           \
            *holds = as_int(left) sign as_int(right);                  \
        } else if (is_float(left) && is_float(right)) {                \
            *holds = as_float(left) sign as_float(right);              \
        } else {                                                       \
            int answer = slow_compare(COMPARISON, left, right);        \
            if (answer < 0) return WRONG_TYPE;                         \
            *holds = answer;                                           \
        }                                                              \
        return OK;                                                     \
    }

COMPARE(compare_lt, LT, <)
COMPARE(compare_le, LE, <=)
COMPARE(compare_eq, EQ, ==)
COMPARE(compare_ne, NE, !=)

OPERATION enum Status check_index(Value array, Value index) {
    if (!is_array(array) || !is_int(index)) return WRONG_TYPE;
    return (uint32_t)as_int(index) < as_array(array)->length ? OK : OUT_OF_BOUNDS;
}

OPERATION enum Status get(Value *result, Value array, Value index) {
    enum Status status = check_index(array, index);
    if (status == OK) *result = as_array(array)->items[as_int(index)];
    return status;
}

OPERATION enum Status set(Value array, Value index, Value item) {
    enum Status status = check_index(array, index);
    if (status == OK) as_array(array)->items[as_int(index)] = item;
    return status;
}
