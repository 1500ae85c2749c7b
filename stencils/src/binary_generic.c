// Has the host work out any operation on any values.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    frame->saved_top = top;
    Object *result = vm_binary(OPARG, top[-2], top[-1]);
    if (!result) RAISE(TYPE_ERROR);
    top = replace_two(top, (Value)result);
    CONTINUE();
}
