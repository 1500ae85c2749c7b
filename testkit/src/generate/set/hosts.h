// What the stencils of a set need from their host. Each function's result depends only on the calls before it.
#pragma once

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __UINTPTR_TYPE__ word;
typedef __INTPTR_TYPE__ sword;

static inline double without_nan(double value) { return value == value ? value : 0.75; }

// The conventions pass these in general registers, in vector registers, in both, packed in one, and in memory.
struct pair { word first, second; };
struct reals { double first, second; };
struct mixed { word first; double second; };
struct narrow { u8 first; u16 second; u32 third; };
struct large { word first, second, third, fourth, fifth; };

// On i686 the callee pops the arguments of these, as it pops the address of any struct that it returns.
#ifdef __i386__
#define STDCALL __attribute__((stdcall))
#define FASTCALL __attribute__((fastcall))
#else
#define STDCALL
#define FASTCALL
#endif

struct pair host_pair(word, struct pair);
struct reals host_reals(word, struct reals);
struct mixed host_mixed(word, struct mixed);
struct narrow host_narrow(word, struct narrow);
struct large host_large(word, struct large);
STDCALL struct pair host_stdcall_pair(word, struct pair);
STDCALL word host_stdcall_1(word);
STDCALL word host_stdcall_3(word, word, word);
FASTCALL word host_fastcall_4(word, word, word, word);
// Takes `count` pairs of a word and a double.
word host_variadic(int count, ...);

// setjmp under another name, and a function that calls longjmp on `host_handler` if its argument is odd.
__attribute__((returns_twice)) int host_mark(void *handler);
void host_may_throw(word);
extern u64 host_handler[128];

// A conservative collector. It counts how many of the last `count` allocations are on the stack or in a register.
word host_allocate(void);
word host_collect(word count);

// Numbers addresses in the order in which they first come, so that only their equality matters.
word host_identify(const void *);
// One of the addresses that `host_identify` has had, or null.
const void *host_recall(word index);
// Returns its argument, which the compiler then knows nothing about.
const void *host_hide(const void *);

// Finds the assembly that starts with the marker `marker` in the running code, and notes its bytes up to the marker
// `marker + 1` and its address modulo `align`. With `has_branch`, a conditional branch and `marker + 2` come next.
// A marker is `nopl 0x7a5b0000 + marker(%rax)` or `movz xzr, marker`.
word host_inspect(word marker, word align, word has_branch);

