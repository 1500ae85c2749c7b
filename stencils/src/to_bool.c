// Replaces a value with its truth.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = top[-1];
    int truth = value != tag(0);
    if (!is_int(value)) {
        switch (object(value)->kind) {
        case FLOAT: truth = object(value)->real != 0; break;
        case TUPLE:
        case STRING: truth = object(value)->length != 0; break;
        case INSTANCE: SIDE_EXIT();
        case RANGE: truth = object(value)->range.next < object(value)->range.stop; break;
        case FUNCTION: break;
        default: __builtin_trap();
        }
    }
    top[-1] = tag(truth);
    release(value);
    CONTINUE();
}
