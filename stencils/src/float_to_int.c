// Truncates a float that fits an integer.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = top[-1];
    if (!is_a(value, FLOAT)) SIDE_EXIT();
    double real = object(value)->real;
    if (!(real > -1e9 && real < 1e9)) SIDE_EXIT();
    top[-1] = tag((sword)real);
    release(value);
    CONTINUE();
}
