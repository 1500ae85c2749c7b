// `OP` defines a stencil that computes with its arguments, and passes all of them on.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;

#define PARAMETERS u64 a, u64 b, u64 c, u64 *p, double x, double y
void _JIT_CONTINUE(PARAMETERS);
void _JIT_JUMP_TARGET(PARAMETERS);
#define LEAVE return _JIT_JUMP_TARGET(a, b, c, p, x, y)
#define OP(name, ...) \
    void op_##name(PARAMETERS) { \
        __VA_ARGS__; \
        return _JIT_CONTINUE(a, b, c, p, x, y); \
    }
