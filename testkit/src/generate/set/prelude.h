#include "signature.h"
#include <stencilopt.h>

STENCIL_HOLE(u8, hole_u8);
STENCIL_HOLE(i8, hole_i8);
STENCIL_HOLE(u16, hole_u16);
STENCIL_HOLE(i16, hole_i16);
STENCIL_HOLE(u32, hole_u32);
STENCIL_HOLE(i32, hole_i32);
STENCIL_HOLE(u64, hole_u64);
STENCIL_HOLE(i64, hole_i64);
STENCIL_HOLE(f32, hole_f32);
STENCIL_HOLE(f64, hole_f64);
STENCIL_HOLE(ptr, hole_ptr);
STENCIL_EXIT(taken);
STENCIL_EXIT(failed);
STENCIL_CALLEE(resume);

// The ordinary statements name the ways out as CPython does.
#define LEAVE(way) LEAVE_##way
#define LEAVE__JIT_CONTINUE STENCIL_CONTINUE()
#define LEAVE__JIT_JUMP_TARGET STENCIL_JUMP(taken)
#define LEAVE__JIT_ERROR_TARGET STENCIL_JUMP(failed)
#define LEAVE_host_resume return STENCIL_CALL(resume, STENCIL_ARGS) ^ a

// GCC makes no tail call in a function that calls setjmp.
#ifdef __clang__
#define LEAVE_AFTER_SETJMP LEAVE
#else
#define LEAVE_AFTER_SETJMP(way) LEAVE_host_resume
#endif

#define BITS (8 * sizeof(word))
#define LIKELY(test) __builtin_expect(!!(test), 1)
#define UNLIKELY(test) __builtin_expect(!!(test), 0)

// One of the first 64 elements of the memory, seen as an array of any type.
#define AT(type, index) (((struct { type element; } __attribute__((may_alias)) *)memory)[(index) & 63].element)

STENCIL_ENTER(enter);
