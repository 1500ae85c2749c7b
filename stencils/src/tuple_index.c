// Indexes a tuple, from its end if the index is negative.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], TUPLE) || !is_int(top[-1])) SIDE_EXIT();
    Object *tuple = object(top[-2]);
    word index = untag(top[-1]);
    if ((sword)index < 0) index += tuple->length;
    if (index >= tuple->length) RAISE(INDEX_ERROR);
    top = replace_two(top, retain(tuple->items[index]));
    CONTINUE();
}
