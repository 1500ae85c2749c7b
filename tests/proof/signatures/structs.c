// Functions whose code at -O0 and at -O2 is the same only by their signatures. TRIPLE-LEVEL.s is what this makes of them:
//     clang-22 --target=TRIPLE -LEVEL -S -fno-unwind-tables -fno-asynchronous-unwind-tables -fno-stack-protector
//     -fno-verbose-asm -fno-ident -fno-addrsig -fno-slp-vectorize -g0, with -msse2 for i686

typedef __INTPTR_TYPE__ word;

struct triple { word a, b, c; };
struct padded { char tag; word value; short count; int rest; };
struct large { word at[9]; };
struct pair { int a, b; };
struct small { char tag; short count; };
struct floats { float x; int n; float y; };

// At -O0, a struct that has another name too is built in the frame and copied.
#define RETURN(type, built) do { struct type copy = built; return copy; } while (0)

struct triple in_place(word *p, int n) { struct triple t; t.c = n; t.b = n; t.c = 7; t.a = *p; return t; }

struct triple copied(word a, int n) {
    struct triple t;
    t.a = a, t.b = 1, t.c = 2;
    if (n) t.b = a + 5;
    RETURN(triple, t);
}

struct padded padded(word a, int n) { struct padded t; t.tag = 1, t.value = a, t.count = n, t.rest = 3; RETURN(padded, t); }

struct triple partly_set(word a) { struct triple t; t.a = a, t.c = 9; RETURN(triple, t); }

struct large large(word a, word b) {
    struct large t;
    t.at[0] = a, t.at[1] = b, t.at[2] = a + b, t.at[3] = 3, t.at[4] = a, t.at[5] = a ^ b, t.at[6] = 6, t.at[7] = b, t.at[8] = 8;
    RETURN(large, t);
}

struct pair pair(int a, int b) { struct pair t; t.a = b, t.b = a + 1; RETURN(pair, t); }

struct small small(int n) { struct small t; t.tag = 5, t.count = n; RETURN(small, t); }

struct floats floats(float x, int n, float y) { struct floats t; t.x = y, t.n = n + 2, t.y = x; RETURN(floats, t); }

word many(word, int, word, word, word, word, word, word, int, word);
word calls(word a, int n) { return many(a + 1, n + 2, 3, a, 5, a, 7, a, n, a) + a; }

int twice(int, int);
int tail_calls(int a, int b) { __attribute__((musttail)) return twice(b + 1, a); }

struct triple _JIT_CONTINUE(word *p, word a);
struct triple leaves(word *p, word a) {
    if (*p) __attribute__((musttail)) return _JIT_CONTINUE(p, a + 1);
    struct triple t;
    t.a = a, t.b = 0, t.c = 1;
    RETURN(triple, t);
}

__attribute__((noinline, visibility("hidden"))) struct pair helper(int n) { struct pair t; t.a = 4, t.b = n ^ 6; RETURN(pair, t); }
int uses_helper(int n) { return helper(n + 1).b + n; }
