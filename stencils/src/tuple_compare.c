// Compares two tuples with a helper, which is copied with the stencil.
#include "vm.h"

static __attribute__((noinline)) int same(Value left, Value right) {
    if (left == right) return 1;
    return is_a(left, FLOAT) && is_a(right, FLOAT) && object(left)->real == object(right)->real;
}

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], TUPLE) || !is_a(top[-1], TUPLE)) SIDE_EXIT();
    Object *left = object(top[-2]), *right = object(top[-1]);
    int equal = left->length == right->length;
    for (word i = 0; equal && i < left->length; i++) equal = same(left->items[i], right->items[i]);
    *top++ = tag(equal);
    CONTINUE();
}
