/* Stands in for the real header, and makes each stencil an ordinary function. A hole is a field of the running step,
 * and every way out is a call of the driver in compare.c. */
#include "../program.h"

/* The section lets `host_inspect` find the code. */
#define STENCIL(name, ...) __attribute__((section("direct_code"))) STENCIL_RESULT direct_##name(STENCIL_PARAMS)
#define STENCIL_ENTER(name)

#define STENCIL_HOLE(type, name) \
    static inline __typeof__(running->name) name(void) { return running->name; }

#define STENCIL_EXIT(name)
#define STENCIL_CALLEE(name)
#define STENCIL_CONTINUE() return run_directly(running + 1, STENCIL_ARGS)
#define STENCIL_JUMP(name) return run_directly(running + running->name, STENCIL_ARGS)
#define STENCIL_CALL(name, ...) run_directly(running + running->name, __VA_ARGS__)

/* With the stencils' own traps out of the way, any signal comes from undefined behaviour. */
#define __builtin_trap() end_run(TRAPPED)
