/* The stencil of the uop NAME, or else the shim, with the holes and the arguments that CPython 3.MINOR gives it. */
#ifdef _WIN64
#define HOST_API extern __declspec(dllimport)
#else
#define HOST_API extern
#endif
#define HOST_CONVENTION
#include "uops.h"

#define HOLE(name) ({ HOST_API char _JIT_##name; (uintptr_t)&_JIT_##name; })
#define JOIN(a, b) a##b
#define RUN(name) JOIN(run, name)

#if MINOR == 14
#define PARAMETERS uint64_t *locals, uintptr_t *stack, void *thread
#define ARGUMENTS locals, stack, thread
#define CACHE stack
#define EXECUTOR HOLE(EXECUTOR)
#else
#define PARAMETERS void **executor, uint64_t *locals, uintptr_t *stack, void *thread, uintptr_t c0, uintptr_t c1, uintptr_t c2
#define ARGUMENTS executor, locals, stack, thread, s.cache[0], s.cache[1], s.cache[2]
#define CACHE ((uintptr_t[]){c0, c1, c2})
#define EXECUTOR (uintptr_t)executor
#endif

typedef __attribute__((preserve_none)) void *trace(PARAMETERS);

#if MINOR == 14
#define LABEL(name) ((trace *)HOLE(name))
#else
__attribute__((visibility("hidden"))) trace _JIT_CONTINUE, _JIT_JUMP_TARGET, _JIT_ERROR_TARGET;
#define LABEL(name) _JIT_##name
#endif

#if __SIZEOF_POINTER__ == 8
#define OPERAND(name) HOLE(name)
#else
#define OPERAND(name) ((uint64_t)HOLE(name##_HI) << 32 | HOLE(name##_LO))
#endif

#if MINOR == 15 && defined(__aarch64__)
#define OPARG_HOLE HOLE(OPARG_16)
#else
#define OPARG_HOLE HOLE(OPARG)
#endif

#ifdef NAME
__attribute__((preserve_none)) void *_JIT_ENTRY(PARAMETERS) {
    uop_state s = {locals, {CACHE[0], CACHE[1], CACHE[2]}, EXECUTOR, OPARG_HOLE, HOLE(TARGET), OPERAND(OPERAND0), OPERAND(OPERAND1)};
    enum outcome outcome = RUN(NAME)(&s);
    for (int i = 0; MINOR == 14 && i < 3; i++) stack[i] = s.cache[i];
    if (outcome == LEAVE) return thread;
    if (outcome == JUMP) __attribute__((musttail)) return LABEL(JUMP_TARGET)(ARGUMENTS);
    if (outcome == FAIL) __attribute__((musttail)) return LABEL(ERROR_TARGET)(ARGUMENTS);
    __attribute__((musttail)) return LABEL(CONTINUE)(ARGUMENTS);
}
#elif MINOR == 14
void *_JIT_ENTRY(void **executor, PARAMETERS) { return LABEL(CONTINUE)(ARGUMENTS); }
#else
void *_JIT_ENTRY(void **executor, uint64_t *locals, uintptr_t *stack, void *thread) {
    return ((trace *)*executor)(executor, locals, stack, thread, 0, 0, 0);
}
#endif
