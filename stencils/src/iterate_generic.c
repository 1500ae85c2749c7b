// Has the host write the next item to a local of the stencil's frame.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    word more;
    {
        // GCC makes no tail call while a local that escaped is in scope.
        Value item = tag(0);
        more = vm_next(&item, top[-1]);
        *top = item;
    }
    if (!more) SIDE_EXIT();
    top++;
    CONTINUE();
}
