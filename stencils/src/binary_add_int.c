// Adds two integers. Anything else leaves by the side exit, and an overflow is an error.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value left = top[-2], right = top[-1];
    if (!is_int(left & right)) SIDE_EXIT();
    sword sum;
    if (__builtin_add_overflow((sword)left, (sword)(right - 1), &sum)) RAISE(OVERFLOW);
    top[-2] = sum;
    top--;
    CONTINUE();
}
