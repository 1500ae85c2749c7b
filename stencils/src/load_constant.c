// Pushes a value known when the code is patched.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    *top++ = retain(OPERAND1);
    CONTINUE();
}
