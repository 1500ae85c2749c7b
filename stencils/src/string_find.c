// Finds one string in another, with nested loops.
#include "vm.h"

static inline sword find(const Object *text, const Object *part) {
    for (word start = 0; start + part->length <= text->length; start++) {
        word matched = 0;
        while (matched < part->length && text->bytes[start + matched] == part->bytes[matched]) matched++;
        if (matched == part->length) return start;
    }
    return -1;
}

STENCIL(_JIT_ENTRY) {
    if (!is_a(top[-2], STRING) || !is_a(top[-1], STRING)) SIDE_EXIT();
    top = replace_two(top, tag(find(object(top[-2]), object(top[-1]))));
    CONTINUE();
}
