// Records where the program is, for tracebacks.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    frame->position = (word)OPERAND0 + OPARG;
    CONTINUE();
}
