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
