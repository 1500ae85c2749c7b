// Always leaves by the side exit.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    SIDE_EXIT();
}
