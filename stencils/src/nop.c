// Does nothing.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    CONTINUE();
}
