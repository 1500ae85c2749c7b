/* What every ceiling's generated functions use. It comes after the machine's header. */

/* `Local` is the type of a slot in a generated function. Arguments, results and memory hold a `Value`. */
#ifndef HAS_OWN_LOCAL
typedef Value Local;
#define to_local(value) value
#define to_value(local) local
#endif

typedef struct {
    Value value;
    enum Status status;
} Outcome;

/* Unless the condition holds, returns the failure from the generated function. */
#define REQUIRE(condition, failure) \
    if (__builtin_expect(!(condition), 0)) return (Outcome){.status = failure}

/* Runs an operation that returns a status, and returns any failure. */
#define CHECK(operation)                \
    ({                                  \
        enum Status status = operation; \
        REQUIRE(status == OK, status);  \
    })

#define CALL(result, call)                \
    ({                                    \
        Outcome outcome = call;           \
        CHECK(outcome.status);            \
        result = to_local(outcome.value); \
    })

/* For the register machines: whether a comparison holds. */
#define HOLDS(compare, left, right)          \
    ({                                       \
        bool holds;                          \
        CHECK(compare(&holds, left, right)); \
        holds;                               \
    })

/* For the register machines. The builtin gets a copy, because a slot whose address escapes would stay in memory. */
#define CALL_BUILTIN(slot, address)             \
    ({                                          \
        Value copy = to_value(slot);            \
        CHECK(((Builtin *)address)(vm, &copy)); \
        slot = to_local(copy);                  \
    })

static Outcome function0(Value *frame, Machine *restrict vm, Value argument);

/* The argument comes from the host's memory, so the compiler cannot work out the result. */
enum Status run_program(Value *frame, Machine *vm) {
    Outcome outcome = function0(frame, vm, frame[0]);
    frame[0] = outcome.value;
    return outcome.status;
}
