// Lets the host run its handlers if another thread has asked for that.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (UNLIKELY(__atomic_load_n(&thread->interrupts, __ATOMIC_RELAXED))) {
        __atomic_fetch_sub(&thread->interrupts, 1, __ATOMIC_ACQ_REL);
        frame->saved_top = top;
        if (vm_poll(thread)) RAISE(INTERRUPTED);
    }
    CONTINUE();
}
