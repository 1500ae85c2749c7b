// A stack slot with a register offset, and with -DOTHER its address computed first. slots.x86_64-plain.s and -other.s are
// clang 22's, with -O1 and the other options that levels.c gives. GCC makes no tail call once it has lost sight of a local.

#include "op.h"

void op_stack_offset(PARAMETERS) {
    volatile u64 local[2];
    local[0] = b;
    local[1] = c;
    volatile u64 *address = &local[a & 1];
#ifdef OTHER
    __asm__("" : "+r"(address));
#endif
    __attribute__((musttail)) return _JIT_CONTINUE(*address, b, c, p, x, y);
}
