// A small dynamically typed stack machine with tagged integers and reference counts.
// `testkit/src/vm.rs` builds these structures for the execution tests.

#define PARAMETERS (struct Frame *frame, word *top, struct Thread *thread)
struct Frame;
struct Thread;
#include "stencil.h"

// An integer shifted left with the low bit set, or else the address of an Object.
typedef word Value;

enum { FLOAT, TUPLE, STRING, INSTANCE, RANGE, FUNCTION };
enum { TYPE_ERROR = 1, INDEX_ERROR, OVERFLOW, ZERO_DIVISION, NO_MEMORY, INTERRUPTED, TOO_DEEP };

typedef struct Object {
    sword references; // Negative for an immortal.
    word kind, shape, length;
    union {
        double real;
        Value items[4];
        u8 bytes[4 * sizeof(Value)];
        struct {
            sword next, stop;
        } range;
        struct Object *(*native)(word, Value, Value);
    };
} Object;

typedef struct Frame {
    Value *saved_top;
    word position;
    Value locals[16];
} Frame;

typedef struct Thread {
    word interrupts, error, depth;
} Thread;

Object *vm_allocate(word kind, word length);
void vm_free(Object *object);
Object *vm_binary(word operation, Value left, Value right);
word vm_poll(Thread *thread);
word vm_next(Value *item, Value iterator);
void vm_trace(word, word, word, word, word, word, word, word, word);
_Noreturn void vm_fatal(word code);

#define CONTINUE() TAIL _JIT_CONTINUE(frame, top, thread)
#define SIDE_EXIT() TAIL _JIT_JUMP_TARGET(frame, top, thread)
#define RAISE(code) \
    do { \
        thread->error = (code); \
        TAIL _JIT_ERROR_TARGET(frame, top, thread); \
    } while (0)

#define INLINE static inline __attribute__((always_inline))

INLINE int is_int(Value value) { return value & 1; }
INLINE Value tag(sword integer) { return (word)integer << 1 | 1; }
INLINE sword untag(Value value) { return (sword)value >> 1; }
INLINE Object *object(Value value) { return (Object *)value; }
INLINE int is_a(Value value, word kind) { return !is_int(value) && object(value)->kind == kind; }

INLINE Value retain(Value value) {
    if (!is_int(value) && object(value)->references >= 0) object(value)->references++;
    return value;
}

INLINE void release(Value value) {
    if (!is_int(value) && object(value)->references >= 0 && --object(value)->references == 0) vm_free(object(value));
}

// Releases the two operands on the stack, puts `result` in their place and gives the new top.
INLINE Value *replace_two(Value *top, Value result) {
    Value left = top[-2], right = top[-1];
    top[-2] = result;
    release(left);
    release(right);
    return top - 1;
}

INLINE Object *new_float(double real) {
    Object *result = vm_allocate(FLOAT, 0);
    if (result) result->real = real;
    return result;
}
