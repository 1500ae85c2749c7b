/* The operations that folded values are computed with. */
STENCILOPT_INLINE uint64_t stencilopt_add(uint64_t a, uint64_t b) { return a + b; }
STENCILOPT_INLINE uint64_t stencilopt_mul(uint64_t a, uint64_t b) { return a * b; }
STENCILOPT_INLINE uint64_t stencilopt_and(uint64_t a, uint64_t b) { return a & b; }
STENCILOPT_INLINE uint64_t stencilopt_or(uint64_t a, uint64_t b) { return a | b; }
STENCILOPT_INLINE uint64_t stencilopt_xor(uint64_t a, uint64_t b) { return a ^ b; }
STENCILOPT_INLINE uint64_t stencilopt_shl(uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }
STENCILOPT_INLINE uint64_t stencilopt_lshr(uint64_t a, uint64_t b) { return b < 64 ? a >> b : 0; }
STENCILOPT_INLINE uint64_t stencilopt_ashr(uint64_t a, uint64_t b) { return a >> 63 ? ~stencilopt_lshr(~a, b) : stencilopt_lshr(a, b); }
STENCILOPT_INLINE uint64_t stencilopt_eq(uint64_t a, uint64_t b) { return a == b; }
STENCILOPT_INLINE uint64_t stencilopt_ult(uint64_t a, uint64_t b) { return a < b; }
STENCILOPT_INLINE uint64_t stencilopt_select(uint64_t a, uint64_t b, uint64_t c) { return a ? b : c; }
