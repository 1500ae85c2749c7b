// The remainder of two integers, with the sign of the divisor.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_int(top[-2] & top[-1])) SIDE_EXIT();
    sword dividend = untag(top[-2]), divisor = untag(top[-1]);
    if (divisor == 0) RAISE(ZERO_DIVISION);
    sword remainder = dividend % divisor;
    if (remainder && (remainder ^ divisor) < 0) remainder += divisor;
    top[-2] = tag(remainder);
    top--;
    CONTINUE();
}
