// Leaves by the side exit unless a local is an object of the expected shape.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = frame->locals[OPARG];
    if (is_int(value) || (u32)object(value)->shape != OPERAND0) SIDE_EXIT();
    CONTINUE();
}
