// Turns degrees into radians in place. Its numbers go in a constant pool.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-1], FLOAT)) SIDE_EXIT();
    double degrees = object(top[-1])->real;
    if (!(__builtin_fabs(degrees) <= 360.5)) SIDE_EXIT();
    object(top[-1])->real = degrees * 0.017453292519943295;
    CONTINUE();
}
