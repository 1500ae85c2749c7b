// Pushes a range's next integer, or takes the side exit at its end.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-1], RANGE)) RAISE(TYPE_ERROR);
    Object *iterator = object(top[-1]);
    if (iterator->range.next >= iterator->range.stop) SIDE_EXIT();
    *top++ = tag(iterator->range.next++);
    CONTINUE();
}
