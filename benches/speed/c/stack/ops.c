/* One stencil for each instruction. A frame is the function's locals and then its operands, which end at `sp`. */
#include "operations.h"

#define STENCIL_RESULT enum Status
#define STENCIL_PARAMS Value *sp, Value *locals, Machine *vm
#define STENCIL_ARGS sp, locals, vm
#include <stencilopt.h>

STENCIL_HOLE(u8, local);
STENCIL_HOLE(u8, arguments);
STENCIL_HOLE(u8, failure);
STENCIL_HOLE(i64, integer);
STENCIL_HOLE(f64, number);
STENCIL_EXIT(target);
STENCIL_EXIT(overflow);
STENCIL_EXIT(out_of_bounds);
STENCIL_EXIT(division_by_zero);
STENCIL_EXIT(too_deep);
STENCIL_CALLEE(function);

STENCIL_ENTER(enter);

STENCIL(push_int, integer) {
    sp++->integer = integer();
    STENCIL_CONTINUE();
}

STENCIL(push_float, number) {
    sp++->number = number();
    STENCIL_CONTINUE();
}

STENCIL(get, local) {
    *sp++ = locals[local()];
    STENCIL_CONTINUE();
}

STENCIL(set, local) {
    locals[local()] = *--sp;
    STENCIL_CONTINUE();
}

#define BINARY(name, operand, result)                         \
    STENCIL(name) {                                           \
        sp[-2].result = name(sp[-2].operand, sp[-1].operand); \
        sp--;                                                 \
        STENCIL_CONTINUE();                                   \
    }

BINARY(add_int, integer, integer)
BINARY(sub_int, integer, integer)
BINARY(mul_int, integer, integer)
BINARY(bit_and, integer, integer)
BINARY(bit_xor, integer, integer)
BINARY(shift_left, integer, integer)
BINARY(shift_right, integer, integer)
BINARY(lt_int, integer, integer)
BINARY(le_int, integer, integer)
BINARY(eq_int, integer, integer)
BINARY(add_float, number, number)
BINARY(sub_float, number, number)
BINARY(mul_float, number, number)
BINARY(div_float, number, number)
BINARY(lt_float, number, integer)

STENCIL(rem_int, division_by_zero) {
    if (!is_divisor(sp[-1].integer)) STENCIL_JUMP(division_by_zero);
    sp[-2].integer = rem_int(sp[-2].integer, sp[-1].integer);
    sp--;
    STENCIL_CONTINUE();
}

STENCIL(to_float) {
    sp[-1].number = to_float(sp[-1].integer);
    STENCIL_CONTINUE();
}

STENCIL(to_int, overflow) {
    if (!fits_int(sp[-1].number)) STENCIL_JUMP(overflow);
    sp[-1].integer = to_int(sp[-1].number);
    STENCIL_CONTINUE();
}

#define LOAD_AND_STORE(name, member, size)                                     \
    STENCIL(load_##name, out_of_bounds) {                                      \
        if (!in_bounds(vm, sp[-1].integer, size)) STENCIL_JUMP(out_of_bounds); \
        sp[-1].member = load_##name(vm, sp[-1].integer);                       \
        STENCIL_CONTINUE();                                                    \
    }                                                                          \
    STENCIL(store_##name, out_of_bounds) {                                     \
        if (!in_bounds(vm, sp[-2].integer, size)) STENCIL_JUMP(out_of_bounds); \
        store_##name(vm, sp[-2].integer, sp[-1].member);                       \
        sp -= 2;                                                               \
        STENCIL_CONTINUE();                                                    \
    }

LOAD_AND_STORE(byte, integer, 1)
LOAD_AND_STORE(int, integer, 8)
LOAD_AND_STORE(float, number, 8)

STENCIL(jump, target) { STENCIL_JUMP(target); }

STENCIL(jump_if, target) {
    sp--;
    if (sp->integer != 0) STENCIL_JUMP(target);
    STENCIL_CONTINUE();
}

/* The arguments become the callee's first locals, and its result takes their place. */
STENCIL(call, arguments, function, too_deep) {
    Value *frame = sp - arguments();
    if (frame > vm->limit) STENCIL_JUMP(too_deep);
    enum Status status = STENCIL_CALL(function, sp, frame, vm);
    if (status != OK) return status;
    sp = frame + 1;
    STENCIL_CONTINUE();
}

STENCIL(ret) {
    locals[0] = sp[-1];
    return OK;
}

STENCIL(fail, failure) { return failure(); }
