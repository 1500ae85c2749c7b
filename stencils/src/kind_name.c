// Gives the initial of a value's kind, from a string in read-only data.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    Value value = top[-1];
    *top++ = tag(is_int(value) ? 'n' : "ftsirc"[object(value)->kind]);
    CONTINUE();
}
