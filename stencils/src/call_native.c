// Calls a host function through a pointer.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], FUNCTION)) SIDE_EXIT();
    if (UNLIKELY(thread->depth >= 3)) RAISE(TOO_DEEP);
    thread->depth++;
    Object *result = object(top[-2])->native(OPARG, top[-2], top[-1]);
    thread->depth--;
    if (!result) RAISE(TYPE_ERROR);
    top = replace_two(top, (Value)result);
    CONTINUE();
}
