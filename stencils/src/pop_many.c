// Drops OPARG values.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    for (word count = OPARG; count; count--) release(*--top);
    CONTINUE();
}
