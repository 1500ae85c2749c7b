// An assertion: its failure is a call that never returns.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (thread->depth > OPARG) vm_fatal(thread->depth);
    CONTINUE();
}
