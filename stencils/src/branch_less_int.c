// Pops two integers and takes the side exit if the first is less.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    top -= 2;
    if ((sword)top[0] < (sword)top[1]) SIDE_EXIT();
    CONTINUE();
}
