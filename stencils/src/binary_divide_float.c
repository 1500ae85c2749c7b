// Divides two floats.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], FLOAT) || !is_a(top[-1], FLOAT)) SIDE_EXIT();
    double divisor = object(top[-1])->real;
    if (divisor == 0) RAISE(ZERO_DIVISION);
    Object *result = new_float(object(top[-2])->real / divisor);
    if (!result) RAISE(NO_MEMORY);
    top = replace_two(top, (Value)result);
    CONTINUE();
}
