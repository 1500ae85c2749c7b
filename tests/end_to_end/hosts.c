/* The hosts that hosts.h declares, but for the inspection of code. Both kinds of run call the same ones. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "program.h"

struct state state;
word host_data[16];
u64 host_handler[128] __attribute__((aligned(16)));
const word *stack_end;

_Static_assert(sizeof host_handler >= sizeof(jmp_buf), "the handler holds a jmp_buf");

u64 note(const char *host, u64 value) {
    if (state.entries < LOGGED) state.log[state.entries++] = (struct entry){host, value};
    state.hash = (state.hash + value + 1) * 0x9e3779b97f4a7c15;
    return state.hash ^= state.hash >> 29;
}

static u64 bits(double value) {
    u64 result;
    value = without_nan(value);
    memcpy(&result, &value, sizeof result);
    return result;
}

/* A store must not move across a call. */
static void note_memory(void) {
    u64 sum = 0;
    for (int i = 0; i < 64; i++) sum = sum * 31 + state.memory[i];
    note("memory at a call", sum);
}

static double small_real(u64 value) { return (int)(value % 64) / 4.0; }

word host_1(word a) { return note_memory(), NOTE(a); }
word host_other(word a) { return NOTE(a) & 3; }
word host_3(word a, word b, word c) { return note_memory(), NOTE(a), NOTE(b), NOTE(c); }
word host_real(word a, double x, double y) { return NOTE(a), NOTE(bits(x)), NOTE(bits(y)); }
word host_swap(word *place, word a) { return NOTE(*place), *place = a, NOTE(a); }
void host_abort(word a) { NOTE(a), end_run(ABORTED); }

/* A callee owns its arguments, so these overwrite theirs, wherever the caller put them. */
#define SPOIL(argument) (memset(&(argument), 0x5a, sizeof(argument)), ({ __asm__("" : : "m"(argument)); }))

word host_10(word a, word b, word c, word d, word e, word f, word g, word h, word i, word j) {
    NOTE(a), NOTE(b), NOTE(c), NOTE(d), NOTE(e), NOTE(f), NOTE(g), NOTE(h), NOTE(i), NOTE(j);
    SPOIL(i), SPOIL(j);
    return state.hash;
}

struct large host_large(word a, struct large given) {
    NOTE(given.first), NOTE(given.second), NOTE(given.third), NOTE(given.fourth), NOTE(given.fifth);
    SPOIL(given);
    word first = NOTE(a);
    return (struct large){first, first * 3, first * 5, first * 7, first * 9};
}

struct pair host_pair(word a, struct pair given) {
    NOTE(given.first), NOTE(given.second), NOTE(a);
    SPOIL(given);
    return (struct pair){state.hash, state.hash >> 7};
}

struct reals host_reals(word a, struct reals given) {
    NOTE(bits(given.first)), NOTE(bits(given.second)), NOTE(a);
    return (struct reals){small_real(state.hash), small_real(state.hash >> 7)};
}

struct mixed host_mixed(word a, struct mixed given) {
    NOTE(given.first), NOTE(bits(given.second)), NOTE(a);
    return (struct mixed){state.hash, small_real(state.hash >> 7)};
}

struct narrow host_narrow(word a, struct narrow given) {
    NOTE(given.first), NOTE(given.second), NOTE(given.third), NOTE(a);
    return (struct narrow){state.hash, state.hash >> 8, state.hash >> 24};
}

STDCALL struct pair host_stdcall_pair(word a, struct pair given) { return host_pair(a, given); }
STDCALL word host_stdcall_1(word a) { return NOTE(a); }
STDCALL word host_stdcall_3(word a, word b, word c) { return NOTE(a), NOTE(b), NOTE(c); }
FASTCALL word host_fastcall_4(word a, word b, word c, word d) { return NOTE(a), NOTE(b), NOTE(c), NOTE(d); }

word host_variadic(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count--) NOTE(va_arg(list, word)), NOTE(bits(va_arg(list, double)));
    va_end(list);
    return state.hash;
}

void host_may_throw(word a) {
    note_memory(), NOTE(a);
    if (a & 1) _longjmp((void *)host_handler, 1);
}

/* No allocation's value repeats, so that what an earlier run left on the stack is never taken for a root. */
static word allocations;
#define ALLOCATION(number) ((word)0xa110c8ed + (number) * 0x10001)

word host_allocate(void) { return ALLOCATION(++allocations); }

static __attribute__((noinline)) word count_roots(word count) {
    word found = 0;
    for (word age = 0; age < count; age++) {
        const volatile word *slot = __builtin_frame_address(0);
        while (slot < stack_end && *slot != ALLOCATION(allocations - age)) slot++;
        found += slot < stack_end;
    }
    return found;
}

word host_collect(word count) {
    /* Puts the preserved registers on the stack. */
    __builtin_unwind_init();
    volatile word found = count_roots(count);
    return NOTE(found);
}

word host_identify(const void *address) {
    unsigned number = 0;
    while (number < state.identified && state.addresses[number] != address) number++;
    if (number == state.identified && number < 64) state.addresses[state.identified++] = address;
    return NOTE(number);
}

const void *host_recall(word index) { return state.identified ? state.addresses[index % state.identified] : 0; }
const void *host_hide(const void *address) { return address; }
