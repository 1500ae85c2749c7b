// Runs patched stencils from given states and plays the host functions that they call.
// `machine/world.rs` defines the address map and EXTERNALS; `machine/wire.rs` is the other end of the pipes.
//
// Numbers are 64 bits wide, little-endian.
//   input:  the count of states; the states; then jobs until the input ends
//   job:    the entry's address; then, until every state is used, a count of states and the image to run them on
//   image:  code, data and GOT, each as a size and bytes
//   output: READY; then for each job its runs and END_OF_JOB
//   run:    any CALL and CHANGE records, then one that says how it ended

#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

typedef uint64_t u64;
typedef uintptr_t word;

#define READY 0x7964616572
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum record { END_OF_JOB, CALL, CHANGE, EXITED, NO_RETURN, SIGNALLED, ENDLESS };
enum behaviour { EXIT, RETURN_WORD, RETURN_POINTER, SWAP, NEVER_RETURN };

// Processor time, so a busy machine does not make a stencil look endless.
enum { TICK_MICROSECONDS = 20000, MOST_TICKS = 5, MOST_CALLS = 4096 };

static const struct external {
    enum behaviour behaviour;
    unsigned words, doubles;
} externals[] = {EXTERNALS};

struct context {
    u64 general[32], vector[32][2], flags;
};

struct state {
    struct context context;
    word memory[MEMORY_SIZE / sizeof(word)], stack[CALLER_STACK_SIZE / sizeof(word)];
};

// Shared with switch.S.
_Alignas(16) struct context context;
word resume_address, stub_reached;
extern const char stub[STUB_SIZE];
void resume(void);

#if defined(__x86_64__)
static const int argument_registers[] = {7, 6, 2, 1, 8, 9};
enum { REGISTER_ARGUMENTS = 6, PUSHED_BY_CALL = 1, KEPT_VECTORS = 0 };
#elif defined(__aarch64__)
static const int argument_registers[] = {0, 1, 2, 3, 4, 5, 6, 7};
enum { REGISTER_ARGUMENTS = 8, PUSHED_BY_CALL = 0, KEPT_VECTORS = 0xff00 };
#else
static const int argument_registers[] = {0};
enum { REGISTER_ARGUMENTS = 0, PUSHED_BY_CALL = 1, KEPT_VECTORS = 0 };
#endif

static sigjmp_buf stopped;
static volatile sig_atomic_t in_stencil, in_run, ticks;

static void require(bool holds, const char *what) {
    if (!holds) {
        perror(what);
        exit(1);
    }
}

static void read_bytes(void *bytes, size_t size) {
    require(fread(bytes, 1, size, stdin) == size, "read");
}

static u64 read_number(void) {
    u64 number;
    read_bytes(&number, sizeof number);
    return number;
}

static void put(u64 number) {
    fwrite_unlocked(&number, sizeof number, 1, stdout);
}

static u64 mix(u64 hash, u64 value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1;
    return hash ^ hash >> 29;
}

static void on_fault(int signal) {
    if (!in_run) _Exit(1);
    siglongjmp(stopped, signal);
}

static void on_tick(int signal) {
    if (++ticks > MOST_TICKS && in_stencil) siglongjmp(stopped, signal);
}

// Records a call, then leaves in `context` what the function would: a result, and junk in each register it may use.
static void play_host(unsigned index, u64 *history) {
    const struct external *callee = &externals[index];
    const word *stack = (const word *)(word)context.general[SP];
    const word *on_stack = stack + PUSHED_BY_CALL;
    // Reading through the stencil's pointers can fault, so nothing is written out until that is done.
    u64 record[24] = {CALL, index}, *next = record + 2;
    for (int i = 0; i < (int)callee->words; i++)
        *next++ = i < REGISTER_ARGUMENTS ? context.general[argument_registers[i]] : *on_stack++;
    for (unsigned i = 0; i < callee->doubles; i++)
        memcpy(next++, REGISTER_ARGUMENTS ? (const void *)context.vector[i] : on_stack + 2 * i, sizeof(u64));
    word *swapped = callee->behaviour == SWAP ? (word *)(word)record[2] : NULL;
    if (callee->behaviour == SWAP) *next++ = *swapped;
    *next++ = (word)stack;
    word memory_hash = 0;
    for (const word *at = (word *)MEMORY; at < (word *)(MEMORY + MEMORY_SIZE); at++)
        memory_hash = (memory_hash ^ memory_hash >> 15) * 0x01000193 + *at;
    *next++ = memory_hash;

    for (const u64 *field = record; field < next; field++) *history = mix(*history, *field);
    u64 junk = *history;
    if (swapped) *swapped = junk | 1;
    resume_address = PUSHED_BY_CALL ? *stack : context.general[30];
    fwrite_unlocked(record, sizeof *record, next - record, stdout);

    context.general[SP] += PUSHED_BY_CALL * sizeof(word);
    context.flags = (uint32_t)junk;
    for (int i = 0; i < 32; i++) {
        if (!((u64)KEPT_BY_CALLS >> i & 1)) context.general[i] = (word)(junk = mix(junk, i));
        if (!((u64)KEPT_VECTORS >> i & 1)) context.vector[i][0] = junk = mix(junk, i);
        context.vector[i][1] = ~junk;
    }
    word result = callee->behaviour == RETURN_POINTER ? MEMORY + MEMORY_SIZE - 64 * (1 + junk % 4) : junk >> junk % 64;
    context.general[0] = *history % 4 ? result : 0;
}

static void put_changes(const word *now, const word *before, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (now[i] == before[i]) continue;
        put(CHANGE);
        put((word)&now[i]);
        put(now[i]);
    }
}

// Runs until control reaches an exit or a function that never returns, and gives its index; -1 after too many calls.
static int run_to_exit(void) {
    u64 history = 0;
    for (int calls = 0; calls < MOST_CALLS; calls++) {
        in_stencil = true;
        resume();
        in_stencil = false;
        unsigned index = (stub_reached - STUBS) / STUB_SIZE;
        if (externals[index].behaviour == EXIT) return index;
        play_host(index, &history);
        if (externals[index].behaviour == NEVER_RETURN) return index;
    }
    return -1;
}

// Returns whether the run came to an end.
static bool run(word entry, const struct state *state) {
    context = state->context;
    memcpy((void *)MEMORY, state->memory, MEMORY_SIZE);
    memset((void *)STACK, 0xa5, STACK_SIZE);
    memcpy((void *)ENTRY_SP, state->stack, CALLER_STACK_SIZE);
    resume_address = entry;
    ticks = 0;
    in_run = true;
    int signal = sigsetjmp(stopped, 0);
    int reached = signal ? -1 : run_to_exit();
    in_stencil = in_run = false;

    put_changes((word *)MEMORY, state->memory, COUNT(state->memory));
    put_changes((word *)ENTRY_SP, state->stack, COUNT(state->stack));
    if (signal && signal != SIGPROF) {
        put(SIGNALLED);
        put(signal);
    } else if (reached < 0) {
        put(ENDLESS);
        return false;
    } else if (externals[reached].behaviour == NEVER_RETURN) {
        put(NO_RETURN);
    } else {
        put(EXITED);
        put(reached);
        fwrite_unlocked(&context, sizeof context.general + sizeof context.vector, 1, stdout);
    }
    return true;
}

static void map(word address, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
    require(mmap((void *)address, size, PROT_READ | PROT_WRITE, flags, -1, 0) == (void *)address, "mmap");
}

static void protect(word address, size_t size, int protection) {
    require(mprotect((void *)address, size, protection) == 0, "mprotect");
}

// Replaces a part of the image, so that nothing is left of the last one.
static void load_part(word address, size_t *size, int protection) {
    protect(address, *size, PROT_READ | PROT_WRITE);
    memset((void *)address, 0, *size);
    size_t new_size = read_number();
    if (new_size > *size) protect(address, *size = new_size, PROT_READ | PROT_WRITE);
    read_bytes((void *)address, new_size);
    protect(address, *size, protection);
}

static void load_image(void) {
    // Never zero: qemu refuses to protect an empty range.
    static size_t code_size = 1, data_size = 1, got_size = 1;
    load_part(CODE, &code_size, PROT_READ | PROT_EXEC);
    load_part(DATA, &data_size, PROT_READ);
    load_part(GOT, &got_size, PROT_READ);
    __builtin___clear_cache((char *)CODE, (char *)CODE + code_size);
}

static void set_up(void) {
    const size_t stubs_size = COUNT(externals) * STUB_SIZE;
    map(CODE, STUBS - CODE);
    protect(CODE, STUBS - CODE, PROT_READ);
    map(MEMORY, MEMORY_SIZE);
    map(STACK, STACK_SIZE);
    map(STUBS, stubs_size);
    for (size_t offset = 0; offset < stubs_size; offset += STUB_SIZE) memcpy((char *)STUBS + offset, stub, STUB_SIZE);
    protect(STUBS, stubs_size, PROT_READ | PROT_EXEC);

    static char signal_stack[1 << 18];
    require(sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL) == 0, "sigaltstack");
    // Handlers leave by `siglongjmp` without restoring the mask, so they must not change it.
    struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART};
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    for (size_t i = 0; i < COUNT(faults); i++) require(sigaction(faults[i], &action, NULL) == 0, "sigaction");
    action.sa_handler = on_tick;
    require(sigaction(SIGPROF, &action, NULL) == 0, "sigaction");
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    require(setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL) == 0, "setitimer");
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

int main(void) {
    set_up();
    size_t count = read_number();
    struct state *states = calloc(count + 1, sizeof *states);
    require(states, "calloc");
    read_bytes(states, count * sizeof *states);
    put(READY);
    for (u64 entry; fflush(stdout) == 0 && fread(&entry, sizeof entry, 1, stdin) == 1; put(END_OF_JOB)) {
        bool ends = true;
        for (size_t next = 0; next < count;) {
            size_t end = next + read_number();
            load_image();
            for (; next < end; next++) ends = ends && run(entry, &states[next]);
        }
    }
}
