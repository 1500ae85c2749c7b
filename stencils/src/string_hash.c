// Hashes a string, seeded by the operand.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-1], STRING)) SIDE_EXIT();
    Object *string = object(top[-1]);
    u32 hash = OPERAND0;
    for (word i = 0; i < string->length; i++) hash = hash * 31 + string->bytes[i];
    *top++ = tag(hash >> 2);
    CONTINUE();
}
