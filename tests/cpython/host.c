/* A host with the interface that CPython 3.MINOR's `jit.c` has to its header. It compiles random traces, near itself and
 * far away, and compares each with the uops called directly. `names.h` lists the uops as X(name, opcode). */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "convention.h"
#include "random.h"

#define HOST_API extern
#define HOST_CONVENTION CONVENTION
#include "uops.h"

uintptr_t host_word;
CONVENTION uintptr_t host_mix(uintptr_t a, uintptr_t b) { return a * 3 + b + 1; }

#define X(name, opcode) opcode, is##name = opcode,
enum {
#include "names.h"
    MAX_UOP_ID = 99, MAX_UOP_REGS_ID = 99
};
#undef X

#ifndef PY_VERSION_HEX
#define PY_VERSION_HEX (0x030000f0 | MINOR << 16)
#endif
#define Py_ALWAYS_INLINE __attribute__((always_inline))
#define Py_FatalError(message) (puts(message), abort())
#define SYMBOL_MASK_WORDS 1
#define LONGEST 2500
#define LOCALS 65536

typedef uint32_t symbol_mask[SYMBOL_MASK_WORDS];
typedef struct { void *code; } _PyExecutorObject;

typedef struct {
    uint16_t opcode, oparg;
    uint32_t target;
    uint16_t jump_target, error_target;
    uint64_t operand0, operand1;
} _PyUOpInstruction;

typedef struct {
    uintptr_t instruction_starts[LONGEST], got;
    uint32_t got_mask;
} jit_state;

static inline uintptr_t got_symbol_address(int ordinal, jit_state *state) {
    assert(state->got_mask >> ordinal & 1);
    return state->got + sizeof(uintptr_t) * __builtin_popcount(state->got_mask & ((1u << ordinal) - 1));
}

static void *stencilopt_near(size_t size);
static int is_near;
static size_t registered;

static unsigned char *jit_alloc(size_t size) {
    return mmap(is_near ? stencilopt_near(size) : NULL, size, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static inline void jit_error(const char *message) { puts(message); }
static void _PyJit_RegisterCode(void *memory, size_t size, const char *name) { (void)memory, (void)name, registered = size; }

#include "jit_stencils.h"

typedef CONVENTION void *entry(_PyExecutorObject *executor, uint64_t *locals, uintptr_t *stack, void *thread);

/* Lays the shim and the trace out as `jit.c` does: all code, then all data, which may start anywhere, then the slots. */
static entry *compile(_PyExecutorObject *executor, const _PyUOpInstruction *trace, int length) {
    static jit_state state;
    size_t code_size = shim.code_size, data_size = shim.data_size;
    state.got_mask = 0;
    for (int i = 0; i < length; i++) {
        const StencilGroup *group = &stencil_groups[trace[i].opcode];
        state.instruction_starts[i] = code_size;
        code_size += group->code_size, data_size += group->data_size;
#if MINOR == 15
        state.got_mask |= group->got_mask[0];
#endif
    }
    size_t data_start = MINOR == 15 && IS_ARM ? (code_size + 7) / 8 * 8 : code_size;
    size_t total_size = (data_start + data_size + 32 * sizeof(uintptr_t) + 65535) / 65536 * 65536;
    unsigned char *memory = jit_alloc(total_size), *code = memory + shim.code_size, *data = memory + data_start;
    for (int i = 0; i < length; i++) state.instruction_starts[i] += (uintptr_t)memory;
    state.got = (uintptr_t)data + data_size;
    executor->code = code;
    shim.emit(memory, data, executor, NULL, &state);
    data += shim.data_size;
    for (int i = 0; i < length; i++) {
        const StencilGroup *group = &stencil_groups[trace[i].opcode];
        group->emit(code, data, executor, &trace[i], &state);
        code += group->code_size, data += group->data_size;
        /* No copy may write beyond its own data. */
        assert((uintptr_t)data >= state.got || !*data);
    }
    __builtin___clear_cache((char *)memory, (char *)memory + total_size);
    _PyJit_RegisterCode(memory, code_size, "trace");
    assert(MINOR == 14 || registered == total_size);
    return (entry *)memory;
}

static void interpret(_PyExecutorObject *executor, const _PyUOpInstruction *trace, uint64_t *locals) {
    uop_state s = {.locals = locals, .executor = (uintptr_t)executor};
    for (const _PyUOpInstruction *it = trace;;) {
        enum outcome outcome = LEAVE;
        s.oparg = it->oparg, s.target = it->target, s.operand0 = it->operand0, s.operand1 = it->operand1;
#define X(name, number) if (it->opcode == number) outcome = run##name(&s);
#include "names.h"
        if (outcome == LEAVE) return;
        it = outcome == JUMP ? &trace[it->jump_target] : outcome == FAIL ? &trace[it->error_target] : it + 1;
    }
}

static uint64_t any_value(void) { return any() >> any() % 64; }

static void generate(_PyUOpInstruction *trace, int length) {
    static const int plain[] = {is_LOAD, is_STORE, is_OPERANDS, is_WORD, is_SCALE, is_GUARD, is_EITHER, is_RARE_CALL, is_VECTOR, is_TABLES};
    for (int i = 0; i < length; i++) {
        int opcode = plain[any() % (sizeof plain / sizeof *plain)];
        trace[i] = (_PyUOpInstruction){opcode, any_value(), any_value(), length - 3, length - 2, any_value(), any_value()};
    }
    for (int i = 1; i + 7 < length; i += 3 + any() % 9) {
        trace[i].opcode = is_SPREAD, trace[i + 1].opcode = is_CALL, trace[i + 2].opcode = is_GATHER;
    }
    trace[0].opcode = is_START;
    trace[length - 4].opcode = trace[length - 3].opcode = is_RETURN;
    trace[length - 2].opcode = is_ERROR, trace[length - 1].opcode = is_FATAL_ERROR;
}

int main(void) {
    static _PyUOpInstruction trace[LONGEST];
    static _Alignas(16) uint64_t locals[2][LOCALS];
    (void)symbols_map;
    for (int round = 0; round < 200; round++) {
        int length = round < 2 ? LONGEST : 5 + any() % 100;
        uintptr_t stack[3] = {0}, word = host_word;
        _PyExecutorObject executor;
        is_near = round % 2;
        generate(trace, length);
        entry *run = compile(&executor, trace, length);
        assert(!is_near || (uintptr_t)run - (uintptr_t)main + STENCILOPT_BRANCH_REACH < 2ULL * STENCILOPT_BRANCH_REACH);
        interpret(&executor, trace, locals[0]);
        host_word = word;
        if (run(&executor, locals[1], stack, &word) != &word || memcmp(locals[0], locals[1], sizeof *locals)) {
            return printf("round %d differs\n", round), 1;
        }
    }
}
