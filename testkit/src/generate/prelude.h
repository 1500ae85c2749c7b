// What generated stencils may use. `machine/world.rs` provides the host's side.

#define PARAMETERS (unsigned char *memory, __UINTPTR_TYPE__ a, __UINTPTR_TYPE__ b, __UINTPTR_TYPE__ c, double x, double y)
#include "stencil.h"

#define LEAVE(exit) TAIL exit(memory, a, b, c, x, y)
#define BITS (8 * sizeof(word))

// One of the first 64 elements of the memory, seen as an array of any type.
#define AT(type, index) (((struct { type element; } __attribute__((may_alias)) *)memory)[(index) & 63].element)

STENCIL(host_resume);
