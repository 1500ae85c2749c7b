/* One stencil for each instruction. Values live in the frame `regs`, and holes say which. */
#include "vm.h"

#define STENCIL_RESULT enum Status
#define STENCIL_PARAMS Value *regs, Machine *vm
#define STENCIL_ARGS regs, vm
#include <stencilopt.h>

/* The slow paths, for operands of two different types. */
STENCIL_HOST bool vm_arithmetic(enum Operator operator, Value *result, const Value *left, const Value *right);
STENCIL_HOST int vm_compare(enum Comparison comparison, const Value *left, const Value *right);

STENCIL_HOLE(u8, dst);
STENCIL_HOLE(u8, a);
STENCIL_HOLE(u8, b);
STENCIL_HOLE(u8, src);
STENCIL_HOLE(u8, status);
STENCIL_HOLE(i32, small);
STENCIL_HOLE(i64, integer);
STENCIL_HOLE(f64, number);
STENCIL_HOLE(ptr, builtin);
STENCIL_EXIT(target);
STENCIL_EXIT(overflow);
STENCIL_EXIT(wrong_type);
STENCIL_EXIT(out_of_bounds);
STENCIL_EXIT(division_by_zero);
STENCIL_EXIT(too_deep);
STENCIL_CALLEE(function);

static inline void set_int(Value *value, int64_t integer) {
    value->integer = integer;
    value->tag = INT;
}

static inline void set_float(Value *value, double number) {
    value->number = number;
    value->tag = FLOAT;
}

/* Field by field, as the fields were stored: one wide load would have to wait for both stores. */
static inline void copy(Value *to, const Value *from) {
    to->integer = from->integer;
    to->tag = from->tag;
}

static inline bool both(enum Tag tag, const Value *left, const Value *right) {
    return left->tag == tag && right->tag == tag;
}

STENCIL_ENTER(enter);

STENCIL(load_int, dst, integer) {
    set_int(&regs[dst()], integer());
    STENCIL_CONTINUE();
}

STENCIL(load_float, dst, number) {
    set_float(&regs[dst()], number());
    STENCIL_CONTINUE();
}

STENCIL(copy, dst, src) {
    copy(&regs[dst()], &regs[src()]);
    STENCIL_CONTINUE();
}

#define ARITHMETIC(name, OPERATOR, sign)                                                                 \
    STENCIL(name, dst, a, b, overflow, wrong_type) {                                                     \
        const Value *left = &regs[a()], *right = &regs[b()];                                             \
        if (both(INT, left, right)) {                                                                    \
            int64_t result;                                                                              \
            if (__builtin_##name##_overflow(left->integer, right->integer, &result)) STENCIL_JUMP(overflow); \
            set_int(&regs[dst()], result);                                                               \
        } else if (both(FLOAT, left, right)) {                                                           \
            set_float(&regs[dst()], left->number sign right->number);                                    \
        } else if (!vm_arithmetic(OPERATOR, &regs[dst()], left, right)) {                                \
            STENCIL_JUMP(wrong_type);                                                                    \
        }                                                                                                \
        STENCIL_CONTINUE();                                                                              \
    }

ARITHMETIC(add, ADD, +)
ARITHMETIC(sub, SUB, -)
ARITHMETIC(mul, MUL, *)

STENCIL(add_small, dst, a, small, overflow, wrong_type) {
    const Value *left = &regs[a()];
    if (left->tag == INT) {
        int64_t result;
        if (__builtin_add_overflow(left->integer, small(), &result)) STENCIL_JUMP(overflow);
        set_int(&regs[dst()], result);
    } else if (left->tag == FLOAT) {
        set_float(&regs[dst()], left->number + small());
    } else {
        STENCIL_JUMP(wrong_type);
    }
    STENCIL_CONTINUE();
}

/* The quotient is a float, even of two integers. */
STENCIL(div, dst, a, b, wrong_type) {
    const Value *left = &regs[a()], *right = &regs[b()];
    if (both(FLOAT, left, right)) {
        set_float(&regs[dst()], left->number / right->number);
    } else if (!vm_arithmetic(DIV, &regs[dst()], left, right)) {
        STENCIL_JUMP(wrong_type);
    }
    STENCIL_CONTINUE();
}

STENCIL(rem, dst, a, b, division_by_zero, wrong_type) {
    const Value *left = &regs[a()], *right = &regs[b()];
    if (!both(INT, left, right)) STENCIL_JUMP(wrong_type);
    if (right->integer == 0) STENCIL_JUMP(division_by_zero);
    set_int(&regs[dst()], right->integer == -1 ? 0 : left->integer % right->integer);
    STENCIL_CONTINUE();
}

#define BITWISE(name, result)                                     \
    STENCIL(name, dst, a, b, wrong_type) {                        \
        const Value *left = &regs[a()], *right = &regs[b()];      \
        if (!both(INT, left, right)) STENCIL_JUMP(wrong_type);    \
        set_int(&regs[dst()], result);                            \
        STENCIL_CONTINUE();                                       \
    }

BITWISE(bit_and, left->integer & right->integer)
BITWISE(bit_xor, left->integer ^ right->integer)
BITWISE(shift_right, left->integer >> (right->integer & 63))

STENCIL(jump, target) { STENCIL_JUMP(target); }

#define BRANCH(name, COMPARISON, sign)                                   \
    STENCIL(name, a, b, target, wrong_type) {                            \
        const Value *left = &regs[a()], *right = &regs[b()];             \
        if (both(INT, left, right)) {                                    \
            if (left->integer sign right->integer) STENCIL_JUMP(target); \
        } else if (both(FLOAT, left, right)) {                           \
            if (left->number sign right->number) STENCIL_JUMP(target);   \
        } else {                                                         \
            int holds = vm_compare(COMPARISON, left, right);             \
            if (holds < 0) STENCIL_JUMP(wrong_type);                     \
            if (holds) STENCIL_JUMP(target);                             \
        }                                                                \
        STENCIL_CONTINUE();                                              \
    }

BRANCH(jump_lt, LT, <)
BRANCH(jump_le, LE, <=)
BRANCH(jump_eq, EQ, ==)
BRANCH(jump_ne, NE, !=)

STENCIL(get, dst, a, b, out_of_bounds, wrong_type) {
    const Value *array = &regs[a()], *index = &regs[b()];
    if (array->tag != ARRAY || index->tag != INT) STENCIL_JUMP(wrong_type);
    if ((uint64_t)index->integer >= array->array->length) STENCIL_JUMP(out_of_bounds);
    copy(&regs[dst()], &array->array->items[index->integer]);
    STENCIL_CONTINUE();
}

STENCIL(set, a, b, src, out_of_bounds, wrong_type) {
    const Value *array = &regs[a()], *index = &regs[b()];
    if (array->tag != ARRAY || index->tag != INT) STENCIL_JUMP(wrong_type);
    if ((uint64_t)index->integer >= array->array->length) STENCIL_JUMP(out_of_bounds);
    copy(&array->array->items[index->integer], &regs[src()]);
    STENCIL_CONTINUE();
}

/* The callee's frame starts at its first argument, where it also leaves its result. */
STENCIL(call, a, function, too_deep) {
    Value *frame = &regs[a()];
    if (frame > vm->limit) STENCIL_JUMP(too_deep);
    enum Status result = STENCIL_CALL(function, frame, vm);
    if (result != OK) return result;
    STENCIL_CONTINUE();
}

STENCIL(call_builtin, a, builtin) {
    enum Status result = ((Builtin *)builtin())(vm, &regs[a()]);
    if (result != OK) return result;
    STENCIL_CONTINUE();
}

STENCIL(ret, src) {
    copy(&regs[0], &regs[src()]);
    return OK;
}

STENCIL(fail, status) { return status(); }
