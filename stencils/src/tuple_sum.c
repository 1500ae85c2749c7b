// Sums a tuple of integers, with two side exits inside the loop.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-1], TUPLE)) SIDE_EXIT();
    Object *tuple = object(top[-1]);
    sword sum = tag(0);
    for (word i = 0; i < tuple->length; i++) {
        if (!is_int(tuple->items[i])) SIDE_EXIT();
        if (__builtin_add_overflow(sum, (sword)(tuple->items[i] - 1), &sum)) SIDE_EXIT();
    }
    *top++ = sum;
    CONTINUE();
}
