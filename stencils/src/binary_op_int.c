// The wrapping operation that OPARG selects. The switch becomes a jump table.
#include "vm.h"

STENCIL(_JIT_ENTRY) {
    if (!is_int(top[-2] & top[-1])) SIDE_EXIT();
    word left = untag(top[-2]), right = untag(top[-1]), result;
    switch (OPARG) {
    case 0: result = left + right; break;
    case 1: result = left - right; break;
    case 2: result = left * right; break;
    case 3:
        if (right == 0) RAISE(ZERO_DIVISION);
        result = left / right;
        break;
    case 4: result = left & right; break;
    case 5: result = left | right; break;
    case 6: result = left ^ right; break;
    case 7:
        if (right >= 8 * sizeof(word)) SIDE_EXIT();
        result = left << right;
        break;
    case 8: result = left < right ? left : right; break;
    case 9: result = left & ~right; break;
    case 10: result = left >> right % (8 * sizeof(word)); break;
    case 11: result = left == right; break;
    case 12: result = (sword)left < (sword)right; break;
    case 13: result = (left + right) >> 1; break;
    default: vm_fatal(OPARG);
    }
    top[-2] = tag(result);
    top--;
    CONTINUE();
}
