// Calls the host with more arguments than fit in registers.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value *locals = frame->locals;
    vm_trace(OPARG, OPERAND0, OPERAND1, frame->position, top[-1], locals[0], locals[1], locals[2], locals[3]);
    CONTINUE();
}
