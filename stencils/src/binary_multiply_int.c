// Multiplies two integers, and asks the host when the product overflows.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value left = top[-2], right = top[-1];
    if (!is_int(left & right)) SIDE_EXIT();
    sword product;
    if (UNLIKELY(__builtin_mul_overflow(untag(left), (sword)(right - 1), &product))) {
        Object *big = vm_binary('*', left, right);
        if (!big) RAISE(NO_MEMORY);
        top[-2] = (Value)big;
    } else {
        top[-2] = product | 1;
    }
    top--;
    CONTINUE();
}
