// Leaves by the side exit unless the top of the stack is an integer.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_int(top[-1])) SIDE_EXIT();
    CONTINUE();
}
