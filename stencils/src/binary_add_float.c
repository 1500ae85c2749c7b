// Adds two floats, in place if nothing else refers to the left one.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value left = top[-2], right = top[-1];
    if (!is_a(left, FLOAT) || !is_a(right, FLOAT)) SIDE_EXIT();
    double sum = object(left)->real + object(right)->real;
    if (object(left)->references == 1) {
        object(left)->real = sum;
        release(*--top);
        CONTINUE();
    }
    Object *result = new_float(sum);
    if (!result) RAISE(NO_MEMORY);
    top = replace_two(top, (Value)result);
    CONTINUE();
}
