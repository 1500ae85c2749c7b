// Leaves by the side exit unless the top of the stack is a float.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-1], FLOAT)) SIDE_EXIT();
    CONTINUE();
}
