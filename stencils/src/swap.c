// Exchanges the top of the stack with a value beneath it.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = top[-1];
    top[-1] = top[-2 - OPARG];
    top[-2 - OPARG] = value;
    CONTINUE();
}
