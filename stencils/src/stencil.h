// CPython's names for a stencil's entry, exits and holes, for clang and GCC, with no C library.
// Define PARAMETERS, the parameter list that all stencils share, before including this.

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __UINTPTR_TYPE__ word;
typedef __INTPTR_TYPE__ sword;

#if defined(__clang__) && !defined(__i386__)
#define CONVENTION __attribute__((preserve_none))
#else
#define CONVENTION
#endif

// GCC 12 cannot insist on a tail call, but makes one when it optimizes.
#ifdef __clang__
#define TAIL __attribute__((musttail)) return
#else
#define TAIL return
#endif

// With VISIBLE_EXITS, position-independent code reaches the exits through the PLT or the GOT.
#ifdef VISIBLE_EXITS
#define EXIT
#else
#define EXIT __attribute__((visibility("hidden")))
#endif

#define STENCIL(name) CONVENTION word name PARAMETERS

EXIT STENCIL(_JIT_CONTINUE);
EXIT STENCIL(_JIT_JUMP_TARGET);
EXIT STENCIL(_JIT_ERROR_TARGET);

// A hole's value is the address of its symbol.
extern char _JIT_OPARG_16, _JIT_OPERAND0_32, _JIT_OPERAND1;
#define OPARG ((u16)(word)&_JIT_OPARG_16)
#define OPERAND0 ((u32)(word)&_JIT_OPERAND0_32)
#define OPERAND1 ((word)&_JIT_OPERAND1)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
