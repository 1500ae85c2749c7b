/* Stencils in C, for clang and GCC. `stencilopt build` and `stencilopt::Build` put this file on the include path.
 *
 *     #define STENCIL_RESULT int
 *     #define STENCIL_PARAMS long *regs, struct vm *vm
 *     #define STENCIL_ARGS regs, vm
 *     #include <stencilopt.h>
 *
 *     STENCIL_HOLE(u16, dst);
 *     STENCIL_HOLE(i32, step);
 *     STENCIL_EXIT(overflow);
 *
 *     STENCIL(add, dst, step, overflow) {
 *         if (__builtin_add_overflow(regs[dst()], step(), &regs[dst()])) STENCIL_JUMP(overflow);
 *         STENCIL_CONTINUE();
 *     }
 *
 * Names that end in an underscore are internal.
 */
#ifndef STENCILOPT_H
#define STENCILOPT_H

#if !defined(STENCIL_RESULT) || !defined(STENCIL_PARAMS) || !defined(STENCIL_ARGS)
#error "define STENCIL_RESULT, STENCIL_PARAMS and STENCIL_ARGS before including stencilopt.h"
#endif

/* Defines a stencil. After its name come its holes, exits and callees, in the order of the generated function. */
#define STENCIL(name, ...)                               \
    const char _JIT_PARAMS_##name[] = "" #__VA_ARGS__;   \
    STENCIL_CONVENTION_ STENCIL_RESULT _JIT_ENTRY_##name(STENCIL_PARAMS)

/* Goes on to the next stencil, with the current values of STENCIL_ARGS. */
#define STENCIL_CONTINUE() STENCIL_TAIL_ return _JIT_CONTINUE(STENCIL_ARGS)

/* Declares a hole, whose value is `name()`. The type is u8, u16, u32, u64, i8, i16, i32, i64, f32, f64 or ptr. */
#define STENCIL_HOLE(type, name) STENCIL_HOLE_##type##_(name) const char _JIT_TYPE_##name[] = #type

/* Declares a side exit: a label that STENCIL_JUMP goes to, with the current values of STENCIL_ARGS. */
#define STENCIL_EXIT(name)                        \
    STENCIL_NEAR_ stencil_function _JIT_EXIT_##name; \
    const char _JIT_TYPE_##name[] = "exit"
#define STENCIL_JUMP(name) STENCIL_TAIL_ return _JIT_EXIT_##name(STENCIL_ARGS)

/* As a statement in one arm of a branch: says that the branch goes there in this percentage of runs, from 0 to 100. */
#define STENCIL_ODDS(percent) __asm__ volatile(".set " STENCIL_LOCAL_ "_JIT_ODDS, " STENCIL_TEXT_(percent))
#if defined(__APPLE__) || defined(_WIN32) && defined(__i386__)
#define STENCIL_LOCAL_ "L"
#else
#define STENCIL_LOCAL_ ".L"
#endif

/* Declares a callee: a label that STENCIL_CALL runs until a stencil returns. Its value is that result. */
#define STENCIL_CALLEE(name)                          \
    STENCIL_NEAR_ stencil_function _JIT_CALLEE_##name; \
    const char _JIT_TYPE_##name[] = "callee"
#define STENCIL_CALL(name, ...) _JIT_CALLEE_##name(__VA_ARGS__)

/* Defines the stencil that the host calls. It has the C convention, and runs the label `name_body`. */
#define STENCIL_ENTER(name)                                                                             \
    STENCIL_CALLEE(name##_body);                                                                        \
    STENCIL_RESULT _JIT_ENTRY_##name(STENCIL_PARAMS) { return _JIT_CALLEE_##name##_body(STENCIL_ARGS); } \
    const char _JIT_PARAMS_##name[] = #name "_body"

/* Starts the declaration of a function or variable of the host, which may be at any distance. */
#if defined(_WIN32)
#define STENCIL_HOST extern __attribute__((dllimport))
#define STENCIL_NEAR_ extern
#else
#define STENCIL_HOST extern
#define STENCIL_NEAR_ extern __attribute__((visibility("hidden")))
#endif

/* `preserve_none` passes more arguments in registers and saves none. Define STENCIL_C_CONVENTION to do without.
 * Rust does not have it, so a build that has Rust sources too does without. */
#if __has_attribute(preserve_none) && !defined(__i386__) && !defined(STENCIL_C_CONVENTION) && !defined(STENCIL_BESIDE_RUST_)
#define STENCIL_CONVENTION_ __attribute__((preserve_none))
#define STENCIL_PROBE_ _JIT_ARGUMENTS_preserve_none
#define STENCIL_PRESERVES_NONE_
#else
#define STENCIL_CONVENTION_
#define STENCIL_PROBE_ _JIT_ARGUMENTS_c
#endif

/* Without `musttail` the compiler still makes tail calls where it can, and stencilopt refuses any other. */
#if __has_attribute(musttail)
#define STENCIL_TAIL_ __attribute__((musttail))
#else
#define STENCIL_TAIL_
#endif

/* The type of every stencil, and of the code at a label. */
typedef STENCIL_CONVENTION_ STENCIL_RESULT stencil_function(STENCIL_PARAMS);

STENCIL_NEAR_ stencil_function _JIT_CONTINUE;

/* A hole is the address of an undefined symbol. C would let the compiler assume that it is not null, is aligned and
 * differs from all others, so one instruction of assembly loads it and the compiler never sees the symbol. The symbol
 * holds the value's bits, zero-extended, and a number at its end says how many there are at most. */
#define STENCIL_QUOTE_(text) #text
#define STENCIL_TEXT_(text) STENCIL_QUOTE_(text)
#define STENCIL_SYMBOL_(name) STENCIL_TEXT_(__USER_LABEL_PREFIX__) "_JIT_HOLE_" name

#if defined(__aarch64__) && defined(__APPLE__)
#define STENCIL_LOAD_(symbol) "adrp %0, " symbol "@GOTPAGE\n\tldr %0, [%0, " symbol "@GOTPAGEOFF]"
#elif defined(__aarch64__) && defined(_WIN32)
#define STENCIL_LOAD_(symbol) "adrp %0, __imp_" symbol "\n\tldr %0, [%0, :lo12:__imp_" symbol "]"
#elif defined(__aarch64__)
#define STENCIL_LOAD_(symbol) "adrp %0, :got:" symbol "\n\tldr %0, [%0, :got_lo12:" symbol "]"
#elif defined(__x86_64__)
#define STENCIL_LOAD_(symbol) "movabsq $" symbol ", %0"
#elif defined(__i386__)
#define STENCIL_LOAD_(symbol) "movl $" symbol ", %0"
#else
#error "stencilopt supports x86-64, i686 and AArch64"
#endif

/* Mach-O has no 32-bit absolute relocation. */
#if defined(__x86_64__) && !defined(__APPLE__)
#define STENCIL_LOAD_SMALL_(symbol) "movl $" symbol ", %k0"
#else
#define STENCIL_LOAD_SMALL_ STENCIL_LOAD_
#endif

#define STENCIL_BITS_(load, name, greatest)                            \
    __extension__({                                                    \
        __UINTPTR_TYPE__ stencil_word_;                                \
        __asm__(load(STENCIL_SYMBOL_(name)) : "=r"(stencil_word_));    \
        if (stencil_word_ > (greatest)) __builtin_unreachable();       \
        stencil_word_;                                                 \
    })
#define STENCIL_8_(name) STENCIL_BITS_(STENCIL_LOAD_SMALL_, name "_bits_16", 0xff)
#define STENCIL_16_(name) STENCIL_BITS_(STENCIL_LOAD_SMALL_, name "_bits_16", 0xffff)
#define STENCIL_32_(name) STENCIL_BITS_(STENCIL_LOAD_SMALL_, name "_bits_32", 0xffffffff)
#if defined(__i386__)
#define STENCIL_WORD_ STENCIL_32_
#define STENCIL_64_(name) \
    (STENCIL_32_(name) | (__UINT64_TYPE__)STENCIL_BITS_(STENCIL_LOAD_, name "_high", 0xffffffff) << 32)
#else
#define STENCIL_WORD_ STENCIL_64_
#define STENCIL_64_(name) STENCIL_BITS_(STENCIL_LOAD_, name "_bits", __UINTPTR_MAX__)
#endif

#define STENCIL_GETTER_(type, bits_type, name, bits)                            \
    static inline __attribute__((always_inline, unused)) type name(void) {      \
        union { bits_type from; type to; } stencil_hole_ = {(bits_type)(bits)}; \
        return stencil_hole_.to;                                                \
    }
#define STENCIL_HOLE_u8_(name) STENCIL_GETTER_(__UINT8_TYPE__, __UINT8_TYPE__, name, STENCIL_8_(#name))
#define STENCIL_HOLE_i8_(name) STENCIL_GETTER_(__INT8_TYPE__, __UINT8_TYPE__, name, STENCIL_8_(#name))
#define STENCIL_HOLE_u16_(name) STENCIL_GETTER_(__UINT16_TYPE__, __UINT16_TYPE__, name, STENCIL_16_(#name))
#define STENCIL_HOLE_i16_(name) STENCIL_GETTER_(__INT16_TYPE__, __UINT16_TYPE__, name, STENCIL_16_(#name))
#define STENCIL_HOLE_u32_(name) STENCIL_GETTER_(__UINT32_TYPE__, __UINT32_TYPE__, name, STENCIL_32_(#name))
#define STENCIL_HOLE_i32_(name) STENCIL_GETTER_(__INT32_TYPE__, __UINT32_TYPE__, name, STENCIL_32_(#name))
#define STENCIL_HOLE_f32_(name) STENCIL_GETTER_(float, __UINT32_TYPE__, name, STENCIL_32_(#name))
#define STENCIL_HOLE_u64_(name) STENCIL_GETTER_(__UINT64_TYPE__, __UINT64_TYPE__, name, STENCIL_64_(#name))
#define STENCIL_HOLE_i64_(name) STENCIL_GETTER_(__INT64_TYPE__, __UINT64_TYPE__, name, STENCIL_64_(#name))
#define STENCIL_HOLE_f64_(name) STENCIL_GETTER_(double, __UINT64_TYPE__, name, STENCIL_64_(#name))
#define STENCIL_HOLE_ptr_(name) STENCIL_GETTER_(void *, __UINTPTR_TYPE__, name, STENCIL_WORD_(#name))

/* The probe stores each argument and returns zeros, so the registers that it reads are exactly those that carry the
 * arguments and the address of a large result, as this compiler assigns them. It is left out of the tables. */
typedef struct { char none; } stencil_none_;
typedef __typeof__(__builtin_choose_expr(__builtin_types_compatible_p(STENCIL_RESULT, void), 0,
                                         ((STENCIL_RESULT(*)(void))0)())) stencil_result_;
#define STENCIL_IS_NONE_(value) __builtin_types_compatible_p(__typeof__(value), stencil_none_)
/* Under `preserve_none` on x86-64, clang crashes on a struct that is passed in memory, or does not copy it. The type
 * classes of structs and unions are 12 and 13. */
#if defined(__clang__) && defined(__x86_64__) && defined(STENCIL_PRESERVES_NONE_)
#define STENCIL_FITS_(value) (sizeof(value) <= 16 || __builtin_classify_type(value) / 2 != 6)
#else
#define STENCIL_FITS_(value) 1
#endif
#define STENCIL_STORE_(value)                                                         \
    _Static_assert(STENCIL_FITS_(value), "a struct of more than 16 bytes is passed in memory; pass a pointer to it"); \
    if (!STENCIL_IS_NONE_(value)) {                                                   \
        __attribute__((unused)) __typeof__(value) volatile stencil_copy_ = *&(value); \
    }
#define STENCIL_STORE_4_(a, b, c, d) STENCIL_STORE_(a) STENCIL_STORE_(b) STENCIL_STORE_(c) STENCIL_STORE_(d)
#define STENCIL_STORE_24_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, more, ...) \
    _Static_assert(STENCIL_IS_NONE_(more), "a stencil takes at most 24 arguments");                         \
    STENCIL_STORE_4_(a, b, c, d) STENCIL_STORE_4_(e, f, g, h) STENCIL_STORE_4_(i, j, k, l)                  \
    STENCIL_STORE_4_(m, n, o, p) STENCIL_STORE_4_(q, r, s, t) STENCIL_STORE_4_(u, v, w, x)
#define STENCIL_STORE_ALL_(n, ...) \
    STENCIL_STORE_24_(__VA_ARGS__, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n)

STENCIL_CONVENTION_ stencil_result_ STENCIL_PROBE_(STENCIL_PARAMS) {
    stencil_none_ stencil_padding_ = {0};
    STENCIL_STORE_ALL_(stencil_padding_, STENCIL_ARGS)
    return (stencil_result_){0};
}

/* This probe shows whether the compiler's tail calls keep a parameter that is passed in memory. */
#if __has_attribute(musttail)
STENCIL_NEAR_ stencil_function _JIT_FORWARDED;
STENCIL_CONVENTION_ STENCIL_RESULT _JIT_ARGUMENTS_forward(STENCIL_PARAMS) {
    STENCIL_TAIL_ return _JIT_FORWARDED(STENCIL_ARGS);
}
#endif

/* GCC lets any register hold a global variable. This probe clears the registers that do not. */
#if !defined(__clang__)
#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
STENCIL_CONVENTION_ void _JIT_ARGUMENTS_scratch(void) {}
#endif

#endif
