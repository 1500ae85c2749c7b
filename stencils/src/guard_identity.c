// Leaves by the side exit unless the top of the stack is the expected value.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (top[-1] != OPERAND1) SIDE_EXIT();
    CONTINUE();
}
