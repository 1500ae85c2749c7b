/* Runs each pair of `pairs.c`, a stencil as compiled and as optimized, with many holes and from many states. Prints the
 * first difference of each pair, and last how many runs left by the continuation. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>

#include "../../testkit/driver/random.h"
#include "convention.h"
#include "ops.h"

#define PROGRAMS 48
#define STATES 8
#define ROOM (1 << 20)
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef uintptr_t word;

typedef struct {
    word oparg, operand0, operand1;
    stencilopt_label jump_target, error_target, callee_resume;
} arguments;

typedef struct {
    const char *name;
    void (*append[2])(ops_assembler *, arguments);
    /* The numbers that its formulas mention, then 0. */
    const uint64_t *numbers;
} pair;

/* All that a run may change. */
static struct {
    uint64_t memory[64];
    word data[16];
    uint64_t calls, result, signal, way;
} seen __attribute__((aligned(16)));

static sigjmp_buf stopped;

static word note(uint64_t value) { return seen.calls = mixed(seen.calls + value + 1); }
static word note_real(double value) { return note(stencilopt_f64_bits(value)); }

CONVENTION word host_1(word a) { return note(a); }
CONVENTION word host_other(word a) { return note(a), note(0) & 3; }
CONVENTION word host_3(word a, word b, word c) { return note(a), note(b), note(c); }
CONVENTION word host_real(word a, double x, double y) { return note(a), note_real(x), note_real(y); }
CONVENTION word host_swap(word *place, word a) { return note(*place), *place = a, note(a); }
CONVENTION void host_abort(word a) { note(a), siglongjmp(stopped, SIGABRT); }

CONVENTION word host_10(word a, word b, word c, word d, word e, word f, word g, word h, word i, word j) {
    return host_3(a, b, c), host_3(d, e, f), host_3(g, h, i), note(j);
}

CONVENTION word host_report(void *memory, word a, word b, word c, double x, double y, word way) {
    seen.way = way;
    return host_3((word)memory, a, b), host_real(c, x, y);
}

#include "pairs.c"

static void stop(int signal) { siglongjmp(stopped, signal); }

/* The exits follow in any order, so that the last jump is sometimes dropped or flipped. */
static void link_program(void (*append)(ops_assembler *, arguments), arguments given, int order, char *code) {
    ops_assembler a;
    ops_init(&a, &hosts);
    stencilopt_label body = stencilopt_new_label(&a.base), ways[4];
    for (int way = 0; way < 4; way++) ways[way] = stencilopt_new_label(&a.base);
    given.jump_target = ways[1], given.error_target = ways[2], given.callee_resume = ways[3];
    ops_emit_enter(&a, body);
    stencilopt_bind(&a.base, body);
    append(&a, given);
    if (order) ops_emit_jump(&a, ways[0]);
    for (int way = order; way < order + 4; way++) {
        stencilopt_bind(&a.base, ways[way % 4]);
        ops_emit_report(&a, way % 4 + 1);
    }
    size_t size = stencilopt_size(&a.base);
    mprotect(code, size, PROT_READ | PROT_WRITE);
    stencilopt_error error = stencilopt_link(&a.base, code, ROOM, (uintptr_t)code);
    if (error) fprintf(stderr, "%s\n", stencilopt_message(error)), exit(1);
    mprotect(code, size, PROT_READ | PROT_EXEC);
    __builtin___clear_cache(code, code + size);
    stencilopt_free(&a.base);
}

static void run(char *code, uint64_t state, const uint64_t *numbers) {
    seed = state;
    memset(&seen, 0, sizeof seen);
    for (size_t i = 0; i < COUNT(seen.memory); i++) seen.memory[i] = number(numbers);
    for (size_t i = 0; i < COUNT(seen.data); i++) seen.data[i] = number(numbers);
    word a = number(numbers), b = number(numbers), c = number(numbers);
    double x = real(), y = real();
    int signal = sigsetjmp(stopped, 1);
    if (signal) seen.signal = signal;
    else seen.result = ((CONVENTION word(*)(void *, word, word, word, double, double))code)(seen.memory, a, b, c, x, y);
}

static unsigned continued;

static void compare(const pair *pair) {
    static char code[2][ROOM] __attribute__((aligned(65536)));
    for (uint64_t program = 0; program < PROGRAMS; program++) {
        seed = program << 32;
        arguments given = {.oparg = number(pair->numbers), .operand0 = number(pair->numbers), .operand1 = number(pair->numbers)};
        const uint64_t holes[] = {given.oparg, (uint16_t)given.oparg, (uint32_t)given.operand0, given.operand1, 0};
        for (int side = 0; side < 2; side++) link_program(pair->append[side], given, program % 3, code[side]);
        for (uint64_t state = 1; state <= STATES; state++) {
            run(code[0], program << 32 | state << 16, holes);
            __typeof__(seen) expected = seen;
            run(code[1], program << 32 | state << 16, holes);
            continued += seen.way == 1;
            /* Two crashes would agree and show nothing. */
            if (memcmp(&expected, &seen, sizeof seen) || seen.signal == SIGSEGV || seen.signal == SIGBUS) {
                printf("%s: program %d, state %d, holes %zx %zx %zx: way %d and signal %d, against %d and %d\n", pair->name,
                       (int)program, (int)state, given.oparg, given.operand0, given.operand1, (int)seen.way,
                       (int)seen.signal, (int)expected.way, (int)expected.signal);
                return;
            }
        }
    }
}

int main(void) {
    const int signals[] = {SIGILL, SIGTRAP, SIGSEGV, SIGBUS};
    for (size_t i = 0; i < COUNT(signals); i++) signal(signals[i], stop);
    for (size_t i = 0; i < COUNT(pairs); i++) compare(&pairs[i]);
    printf("%u", continued);
}
