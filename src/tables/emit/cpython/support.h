/* A last defence: the build has refused each value that it could not show to fit. */
#define STENCILOPT_REQUIRE(condition) ((condition) ? (void)0 : Py_FatalError("a value does not fit its field in a JIT stencil"))

STENCILOPT_INLINE int stencilopt_within(uint64_t value, int64_t least, int64_t greatest, uint64_t multiple) {
    return (int64_t)value >= least && (int64_t)value <= greatest && value % multiple == 0;
}

/* Replaces the bits of `mask` in a little-endian word. */
STENCILOPT_INLINE void stencilopt_merge(unsigned char *at, size_t size, uint64_t mask, uint64_t bits) {
    uint64_t word = 0;
    memcpy(&word, at, size);
    word = (word & ~mask) | bits;
    memcpy(at, &word, size);
}

/* Fills a slot with a host's address, and returns the slot's. */
STENCILOPT_INLINE uintptr_t stencilopt_slot(uintptr_t slot, uintptr_t host) {
    memcpy((void *)slot, &host, sizeof host);
    return slot;
}

/* Where a branch goes on its way to a host: straight there if that is within `reach`, or else to a new veneer. */
static inline uintptr_t stencilopt_branch(unsigned char *at, uint64_t reach, unsigned char *veneer, uint64_t code, uintptr_t host) {
    if ((uint64_t)host - (uintptr_t)at + reach < 2 * reach) return host;
    memcpy(veneer, &code, 8);
    stencilopt_slot((uintptr_t)veneer + 8, host);
    return (uintptr_t)veneer;
}

/* If a host is near, makes an x86-64 call, jump or load through its slot direct, as a linker would. */
static inline int stencilopt_direct(unsigned char *field, uintptr_t host) {
    uint64_t distance = (uint64_t)host - ((uintptr_t)field + 4);
    if (!stencilopt_within(distance, INT32_MIN, INT32_MAX, 1)) return 0;
    if (field[-2] == 0x8b) {
        field[-2] = 0x8d; /* lea */
    } else {
        field[-2] = 0x67; /* A prefix that changes nothing keeps the length. */
        field[-1] = field[-1] == 0x15 ? 0xe8 : 0xe9;
    }
    memcpy(field, &distance, 4);
    return 1;
}

#ifndef _WIN32
/* A hint for `mmap` from which branches reach the interpreter. It moves through a window below the binary, or above one
 * that is loaded too low. If the place is taken, `mmap` picks another, and the stencils take their long forms. */
static inline void *stencilopt_near(size_t size) {
    static uintptr_t used;
    const uintptr_t binary = (uintptr_t)&stencilopt_near & ~(uintptr_t)0xffff, half = STENCILOPT_BRANCH_REACH / 2;
    const uintptr_t window = binary > 2 * half ? binary - half : binary + half;
    return (void *)(window + __atomic_fetch_add(&used, size, __ATOMIC_RELAXED) % (half / 2));
}
#endif
