// Replaces a tuple of OPARG items with the items.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = top[-1];
    if (!is_a(value, TUPLE) || object(value)->length != OPARG) SIDE_EXIT();
    top--;
    for (word i = OPARG; i--;) *top++ = retain(object(value)->items[i]);
    release(value);
    CONTINUE();
}
