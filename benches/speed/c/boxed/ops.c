/* One stencil for each instruction. Values live in the frame `regs`, and holes say which. */
#include "value.h"

#define STENCIL_RESULT enum Status
#define STENCIL_PARAMS Value *regs, Machine *vm
#define STENCIL_ARGS regs, vm
#include <stencilopt.h>

#include "operations.h"

STENCIL_HOLE(u8, dst);
STENCIL_HOLE(u8, a);
STENCIL_HOLE(u8, b);
STENCIL_HOLE(u8, src);
STENCIL_HOLE(u8, failure);
STENCIL_HOLE(i32, small);
STENCIL_HOLE(u64, constant);
STENCIL_HOLE(ptr, builtin);
STENCIL_EXIT(target);
STENCIL_EXIT(wrong_type);
STENCIL_EXIT(out_of_bounds);
STENCIL_EXIT(too_deep);
STENCIL_CALLEE(function);

STENCIL_ENTER(enter);

STENCIL(load, dst, constant) {
    regs[dst()] = constant();
    STENCIL_CONTINUE();
}

STENCIL(copy, dst, src) {
    regs[dst()] = regs[src()];
    STENCIL_CONTINUE();
}

#define BINARY(name)                                                                  \
    STENCIL(name, dst, a, b, wrong_type) {                                            \
        if (name(&regs[dst()], regs[a()], regs[b()]) != OK) STENCIL_JUMP(wrong_type); \
        STENCIL_CONTINUE();                                                           \
    }

BINARY(add)
BINARY(sub)
BINARY(mul)
BINARY(divide)
BINARY(rem)
BINARY(bit_and)
BINARY(bit_xor)
BINARY(shift_right)

STENCIL(add_small, dst, a, small, wrong_type) {
    if (add_small(&regs[dst()], regs[a()], small()) != OK) STENCIL_JUMP(wrong_type);
    STENCIL_CONTINUE();
}

STENCIL(jump, target) { STENCIL_JUMP(target); }

#define BRANCH(name, compare)                                                      \
    STENCIL(name, a, b, target, wrong_type) {                                      \
        bool holds;                                                                \
        if (compare(&holds, regs[a()], regs[b()]) != OK) STENCIL_JUMP(wrong_type); \
        if (holds) STENCIL_JUMP(target);                                           \
        STENCIL_CONTINUE();                                                        \
    }

BRANCH(jump_lt, compare_lt)
BRANCH(jump_le, compare_le)
BRANCH(jump_eq, compare_eq)
BRANCH(jump_ne, compare_ne)

STENCIL(get, dst, a, b, out_of_bounds, wrong_type) {
    enum Status status = get(&regs[dst()], regs[a()], regs[b()]);
    if (status == WRONG_TYPE) STENCIL_JUMP(wrong_type);
    if (status == OUT_OF_BOUNDS) STENCIL_JUMP(out_of_bounds);
    STENCIL_CONTINUE();
}

STENCIL(set, a, b, src, out_of_bounds, wrong_type) {
    enum Status status = set(regs[a()], regs[b()], regs[src()]);
    if (status == WRONG_TYPE) STENCIL_JUMP(wrong_type);
    if (status == OUT_OF_BOUNDS) STENCIL_JUMP(out_of_bounds);
    STENCIL_CONTINUE();
}

/* The callee's frame starts at its first argument, where it also leaves its result. */
STENCIL(call, a, function, too_deep) {
    Value *frame = &regs[a()];
    if (frame > vm->limit) STENCIL_JUMP(too_deep);
    enum Status status = STENCIL_CALL(function, frame, vm);
    if (status != OK) return status;
    STENCIL_CONTINUE();
}

STENCIL(call_builtin, a, builtin) {
    enum Status status = ((Builtin *)builtin())(vm, &regs[a()]);
    if (status != OK) return status;
    STENCIL_CONTINUE();
}

STENCIL(ret, src) {
    regs[0] = regs[src()];
    return OK;
}

STENCIL(fail, failure) { return failure(); }
