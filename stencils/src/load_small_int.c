// Pushes the low 16 bits of a 32-bit operand, so the mask must stay.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    *top++ = tag((u16)OPERAND0);
    CONTINUE();
}
