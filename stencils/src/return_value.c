// Returns to the caller of the compiled code, unless the frame was inlined.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (thread->depth == 0) {
        frame->saved_top = top - 1;
        return top[-1];
    }
    thread->depth--;
    CONTINUE();
}
