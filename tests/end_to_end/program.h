/* A program, and what a run of it leaves behind. */
#pragma once
#include "signature.h"

/* A stencil with its holes. A label is a number of steps forwards. */
struct step {
    unsigned stencil;
    u8 hole_u8;
    __INT8_TYPE__ hole_i8;
    u16 hole_u16;
    __INT16_TYPE__ hole_i16;
    u32 hole_u32;
    __INT32_TYPE__ hole_i32;
    u64 hole_u64;
    __INT64_TYPE__ hole_i64;
    float hole_f32;
    double hole_f64;
    void *hole_ptr;
    unsigned taken, failed, resume;
};

/* The driver of the ordinary functions: it makes `step` the running step, and calls its function. */
STENCIL_RESULT run_directly(const struct step *step, STENCIL_PARAMS);
extern const struct step *running;

enum ending { RETURNED = 1, ABORTED, TRAPPED, CRASHED, HUNG };
_Noreturn void end_run(enum ending);

#define LOGGED 4096

struct state {
    u64 memory[64] __attribute__((aligned(16)));
    /* Everything that the hosts were given, of which the log has the start, and a hash of all of it. */
    struct entry { const char *host; u64 value; } log[LOGGED];
    unsigned entries;
    u64 hash;
    /* What `host_identify` has had. */
    const void *addresses[64];
    unsigned identified;
};
extern struct state state;

/* Where the collector's scan ends, and where `host_inspect` looks. */
extern const word *stack_end;
extern const u8 *code_start, *code_end;

/* Adds to the log, and returns the new hash. */
u64 note(const char *host, u64 value);
#define NOTE(value) note(__func__, value)
