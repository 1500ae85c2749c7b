// Makes a tuple of the top OPARG values.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    word count = OPARG;
    if (count > 4) SIDE_EXIT();
    Object *tuple = vm_allocate(TUPLE, count);
    if (!tuple) RAISE(NO_MEMORY);
    top -= count;
    for (word i = 0; i < count; i++) tuple->items[i] = top[i];
    *top++ = (Value)tuple;
    CONTINUE();
}
