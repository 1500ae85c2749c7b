/* The stencils around the generated ones, with their signature. */
#define STENCIL_RESULT __UINTPTR_TYPE__
#define STENCIL_PARAMS unsigned char *memory, __UINTPTR_TYPE__ a, __UINTPTR_TYPE__ b, __UINTPTR_TYPE__ c, double x, double y
#define STENCIL_ARGS memory, a, b, c, x, y
#include <stencilopt.h>

STENCIL_HOST STENCIL_RESULT host_report(STENCIL_PARAMS, __UINTPTR_TYPE__ way);
STENCIL_HOLE(u8, way);
STENCIL_EXIT(target);

STENCIL_ENTER(enter);
STENCIL(jump, target) { STENCIL_JUMP(target); }
STENCIL(report, way) { return host_report(STENCIL_ARGS, way()) + 1; }
