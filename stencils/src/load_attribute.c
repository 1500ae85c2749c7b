// Reads a slot of an instance whose shape is the cached one.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value owner = top[-1];
    if (!is_a(owner, INSTANCE) || (u32)object(owner)->shape != OPERAND0) SIDE_EXIT();
    top[-1] = retain(object(owner)->items[OPARG & 3]);
    release(owner);
    CONTINUE();
}
