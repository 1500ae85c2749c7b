// Takes the side exit if two floats are equal. On x86 a NaN needs a branch of its own.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], FLOAT) || !is_a(top[-1], FLOAT)) RAISE(TYPE_ERROR);
    if (object(top[-2])->real == object(top[-1])->real) SIDE_EXIT();
    CONTINUE();
}
