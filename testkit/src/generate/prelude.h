// What generated stencils may use. `machine/world.rs` provides the host's side.

#define PARAMETERS (unsigned char *memory, __UINTPTR_TYPE__ a, __UINTPTR_TYPE__ b, __UINTPTR_TYPE__ c, double x, double y)
#include "stencil.h"

#define LEAVE(exit) TAIL exit(memory, a, b, c, x, y)
#define BITS (8 * sizeof(word))

// One of the first 64 elements of the memory, seen as an array of any type.
#define AT(type, index) (((struct { type element; } __attribute__((may_alias)) *)memory)[(index) & 63].element)

STENCIL(host_resume);
word host_1(word), host_other(word);
word host_3(word, word, word);
word host_10(word, word, word, word, word, word, word, word, word, word);
word host_real(word, double, double);
word host_swap(word *, word);
_Noreturn void host_abort(word);
extern word host_data[16];

// Clears the low bits of `value` one by one, at most three, with branches to numeric labels in both directions.
#ifdef __aarch64__
#define CLEAR_LOW_BITS(value) \
    do { \
        word left = 3, less; \
        __asm__("1: cbz %0, 2f\n\tsub %2, %0, 1\n\tand %0, %0, %2\n\tsubs %1, %1, 1\n\tb.eq 2f\n\tb 1b\n2:" \
                : "+r"(value), "+r"(left), "=&r"(less) : : "cc"); \
    } while (0)
#else
#define CLEAR_LOW_BITS(value) \
    do { \
        word left = 3, less; \
        __asm__("1: test %0, %0; jz 2f\n\tlea -1(%0), %2\n\tand %2, %0\n\tdec %1\n\tjz 2f\n\tjmp 1b\n2:" \
                : "+r"(value), "+r"(left), "=&r"(less) : : "cc"); \
    } while (0)
#endif
