// Pushes a local.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    *top++ = retain(frame->locals[OPARG]);
    CONTINUE();
}
