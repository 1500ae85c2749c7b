// Pops into a local.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value old = frame->locals[OPARG];
    frame->locals[OPARG] = *--top;
    release(old);
    CONTINUE();
}
