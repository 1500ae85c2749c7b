/* Runs random programs as ordinary functions and as linked code, and prints how they differ. The argument is a seed.
 * set.h lists the stencils and the hosts. */
#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "../../testkit/driver/random.h"
#include "ops.h"
#include "program.h"
#include "set.h"

/* How many programs repeat each single stencil, how many mix stencils, and how often each program runs. */
#define SINGLES 8
#define MIXTURES 60
#define STATES 6
#define LONGEST 8
#define PAGE 4096
#define ROOM (4 << 20)
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define DECLARE(name) STENCIL_RESULT direct_##name(STENCIL_PARAMS);
#define FUNCTION(name) direct_##name,
#define NAME(name) #name,
#define NUMBER(name) STENCIL_##name,
STENCILS(DECLARE) DECLARE(report)
static STENCIL_RESULT (*const functions[])(STENCIL_PARAMS) = {STENCILS(FUNCTION) direct_report};
static const char *const names[] = {STENCILS(NAME) "report"};
enum { STENCILS(NUMBER) REPORT };

/* The last step, `steps[length]`, is `report`. */
struct program {
    struct step steps[LONGEST + 1];
    unsigned length;
};

struct outcome {
    enum ending ending;
    word result, data[COUNT(host_data)];
    struct state state;
};

static const char *const endings[] = {0, "returned", "aborted", "trapped", "crashed", "hung"};
static const uint64_t no_numbers[] = {0};
static sigjmp_buf ended;
const struct step *running;

STENCIL_RESULT run_directly(const struct step *step, STENCIL_PARAMS) {
    running = step;
    return functions[step->stencil](STENCIL_ARGS);
}

void end_run(enum ending ending) { siglongjmp(ended, ending); }

static int is_direct;

static void stop(int signal) {
    int is_trap = signal == SIGILL || signal == SIGTRAP;
    end_run(signal == SIGVTALRM ? HUNG : is_trap && !is_direct ? TRAPPED : CRASHED);
}

/* Copies of the stencil `only`, or any stencils if that is `REPORT`. */
static struct program random_program(unsigned only) {
    struct program program = {.length = only == REPORT ? 2 + any() % (LONGEST - 1) : 1 + any() % 3};
    for (unsigned i = 0; i < program.length; i++) {
        struct step *step = &program.steps[i];
        step->stencil = only == REPORT ? any() % REPORT : only;
        step->hole_u8 = number(no_numbers), step->hole_i8 = number(no_numbers);
        step->hole_u16 = number(no_numbers), step->hole_i16 = number(no_numbers);
        step->hole_u32 = number(no_numbers), step->hole_i32 = number(no_numbers);
        step->hole_u64 = number(no_numbers), step->hole_i64 = number(no_numbers);
        step->hole_f32 = real(), step->hole_f64 = real();
        step->hole_ptr = (void *)(word)number(no_numbers);
        /* A jump to the very next step is one that the runtime may drop or invert. */
        unsigned *labels[] = {&step->taken, &step->failed, &step->resume};
        for (int label = 0; label < 3; label++) *labels[label] = any() % 2 ? 1 : 1 + any() % (program.length - i);
    }
    program.steps[program.length].stencil = REPORT;
    return program;
}

/* Returns the program's size, or 0 after printing an error. */
static size_t link_program(const struct program *program, u8 *code) {
    ops_assembler a;
    stencilopt_label labels[LONGEST + 1];
    ops_init(&a, &(ops_hosts){HOSTS});
    for (unsigned i = 0; i <= program->length; i++) labels[i] = stencilopt_new_label(&a.base);
    ops_emit_enter(&a, labels[0]);
    for (unsigned i = 0; i <= program->length; i++) {
        const struct step *s = &program->steps[i];
        stencilopt_bind(&a.base, labels[i]);
        switch (s->stencil) {
#define APPEND(name)                                                                                                  \
    case STENCIL_##name:                                                                                              \
        ops_emit_##name(&a, s->hole_u8, s->hole_i8, s->hole_u16, s->hole_i16, s->hole_u32, s->hole_i32, s->hole_u64,  \
                        s->hole_i64, s->hole_f32, s->hole_f64, s->hole_ptr, labels[i + s->taken],                     \
                        labels[i + s->failed], labels[i + s->resume]);                                                \
        break;
            STENCILS(APPEND)
        default: ops_emit_report(&a);
        }
    }
    size_t size = stencilopt_size(&a.base);
    mprotect(code, size, PROT_READ | PROT_WRITE);
    stencilopt_error error = stencilopt_link(&a.base, code, size, (uintptr_t)code);
    stencilopt_free(&a.base);
    if (error) return printf("cannot link: %s", stencilopt_message(error)), 0;
    mprotect(code, size, PROT_READ | PROT_EXEC);
    __builtin___clear_cache((char *)code, (char *)code + size);
    return size;
}

static word enter(const struct program *program, const u8 *code, const word *words, const double *doubles) {
    u8 *memory = (u8 *)state.memory;
    if (!code) return run_directly(program->steps, ARGUMENTS(memory, words, doubles));
    return ((STENCIL_RESULT(*)(STENCIL_PARAMS))code)(ARGUMENTS(memory, words, doubles));
}

/* Runs the `size` bytes of linked `code`, or the ordinary functions if that is null, from the state of `start`. */
static void run(const struct program *program, const u8 *code, size_t size, uint64_t start, struct outcome *outcome) {
    extern const u8 __start_direct_code[], __stop_direct_code[];
    static word words[SCALARS];
    static double doubles[SCALARS];
    seed = start;
    state.entries = state.identified = state.hash = 0;
    for (size_t i = 0; i < COUNT(state.memory); i++) state.memory[i] = number(no_numbers);
    for (size_t i = 0; i < COUNT(host_data); i++) host_data[i] = number(no_numbers);
    for (size_t i = 0; i < SCALARS; i++) words[i] = number(no_numbers), doubles[i] = real();
    is_direct = !code;
    code_start = code ? code : __start_direct_code, code_end = code ? code + size : __stop_direct_code;
    stack_end = __builtin_frame_address(0);
    /* Processor time, so that a busy machine is not taken for an endless loop. */
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 2}, 0);
    outcome->result = 0;
    int ending = sigsetjmp(ended, 1);
    if (!ending) outcome->result = enter(program, code, words, doubles);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, 0);
    outcome->ending = ending ? ending : RETURNED;
    outcome->state = state;
    memcpy(outcome->data, host_data, sizeof host_data);
}

/* Prints the first difference, if there is one. */
static int differ(const struct outcome *direct, const struct outcome *linked) {
    if (direct->ending >= CRASHED) return printf("the C itself %s", endings[direct->ending]);
    for (unsigned i = 0; i < direct->state.entries && i < linked->state.entries; i++) {
        struct entry want = direct->state.log[i], got = linked->state.log[i];
        if (want.host != got.host || want.value != got.value) {
            return printf("log entry %u is %s %#" PRIx64 ", not %s %#" PRIx64, i, got.host, got.value,
                          want.host, want.value);
        }
    }
    if (direct->ending != linked->ending) return printf("%s, not %s", endings[linked->ending], endings[direct->ending]);
    if (direct->state.hash != linked->state.hash) {
        return printf("%u log entries, not %u", linked->state.entries, direct->state.entries);
    }
    if (direct->result != linked->result) return printf("the result is %#zx, not %#zx", linked->result, direct->result);
    /* A compiler may drop the stores before a trap. */
    if (direct->ending == TRAPPED) return 0;
    for (size_t i = 0; i < COUNT(state.memory); i++) {
        u64 want = direct->state.memory[i], got = linked->state.memory[i];
        if (want != got) return printf("memory[%zu] is %#" PRIx64 ", not %#" PRIx64, i, got, want);
    }
    return memcmp(direct->data, linked->data, sizeof host_data) ? printf("host_data differs") : 0;
}

static unsigned runs, returns;

/* Returns whether the random program of the seed `start` does the same both ways. */
static int agrees(uint64_t start, unsigned only) {
    static u8 near[ROOM], *far;
    static struct outcome direct, linked;
    if (!far) far = mmap(NULL, ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    seed = start;
    struct program program = random_program(only);
    /* Near the hosts or far from them, and on an odd page: the runtime may ask for no more than a page's alignment. */
    u8 *code = (u8 *)(((word)(any() % 2 ? near : far) | (2 * PAGE - 1)) + 1 + PAGE);
    size_t size = link_program(&program, code);
    int is_same = size != 0;
    for (uint64_t number = 1; is_same && number <= STATES; number++) {
        run(&program, NULL, 0, start + (number << 12), &direct);
        run(&program, code, size, start + (number << 12), &linked);
        runs++, returns += direct.ending == RETURNED;
        is_same = !differ(&direct, &linked);
    }
    if (is_same) return 1;
    printf(", in program %#" PRIx64 ":", start);
    for (unsigned i = 0; i < program.length; i++) printf(" %s", names[program.steps[i].stencil]);
    printf("\n");
    return 0;
}

int main(int count, char **arguments) {
    /* Wrong code may have lost the stack pointer. */
    static char signal_stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
    const int signals[] = {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGVTALRM};
    const struct sigaction action = {.sa_handler = stop, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT(signals); i++) sigaction(signals[i], &action, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);

    uint64_t start = count > 1 ? mixed(strtoull(arguments[1], NULL, 10)) << 32 : 0;
    int failures = 0;
    /* Single stencils come first, because their names tell what went wrong. */
    for (unsigned stencil = 0; stencil < REPORT; stencil++) {
        int is_same = 1;
        for (int i = 0; is_same && i < SINGLES; i++) is_same = agrees(start += 1 << 16, stencil);
        failures += !is_same;
    }
    for (int i = 0; !failures && i < MIXTURES; i++) failures += !agrees(start += 1 << 16, REPORT);
    if (returns * 4 < runs) failures++, printf("only %u of %u runs return\n", returns, runs);
    return failures != 0;
}
