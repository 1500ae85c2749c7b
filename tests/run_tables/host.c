/* Runs the programs of `cases.c`, each near the host and far from it, and prints a line for each: both results, the
 * size of the hot code, and a hash of the program as linked for made-up addresses. */
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>

#include "convention.h"
#include "ops.h"

#define ROOM (16 << 20)

static char near[ROOM] __attribute__((aligned(65536)));
static uint64_t words[4] = {0, 0, 0, 300};

static CONVENTION uint64_t mix(uint64_t a, uint64_t b) { return a * 3 + b; }

#define BITS(type, raw, bits) ((union { raw from; type to; }){bits}.to)
#define LABELS 4

typedef void program(ops_assembler *a, const stencilopt_label *labels);

/* Links the program at `memory`, and returns where it ends. */
static size_t link_at(program *append, ops_hosts hosts, char *memory, uint64_t address, size_t *hot) {
    ops_assembler a;
    stencilopt_label labels[LABELS + 1];
    ops_init(&a, &hosts);
    for (int i = 0; i <= LABELS; i++) labels[i] = stencilopt_new_label(&a.base);
    append(&a, labels);
    stencilopt_bind(&a.base, labels[LABELS]);
    *hot = stencilopt_offset(&a.base, labels[LABELS]);
    size_t size = stencilopt_size(&a.base);
    stencilopt_error error = stencilopt_link(&a.base, memory, ROOM, address);
    if (error) fprintf(stderr, "%s\n", stencilopt_message(error)), exit(1);
    stencilopt_free(&a.base);
    return size;
}

static void check(program *append) {
    static char *far;
    if (!far) far = mmap(NULL, ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *const places[] = {near, far};
    size_t hot, size;
    for (int i = 0; i < 2; i++) {
        uint64_t memory[4] __attribute__((aligned(16))) = {0};
        ops_hosts hosts = {.host_mix = (uintptr_t)mix, .host_words = (uintptr_t)words};
        size = link_at(append, hosts, places[i], (uintptr_t)places[i], &hot);
        mprotect(places[i], size, PROT_READ | PROT_EXEC);
        __builtin___clear_cache(places[i], places[i] + size);
        printf("%" PRIu64 " ", ((CONVENTION uint64_t(*)(uint64_t, uint64_t *))places[i])(0, memory));
        mprotect(places[i], size, PROT_READ | PROT_WRITE);
    }
    size = link_at(append, (ops_hosts){.host_mix = 0x1000, .host_words = 0x2000}, far, 0xf0000000, &hot);
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 31 + (unsigned char)far[i];
    printf("%zu %" PRIu32 "\n", hot, hash);
    fflush(stdout);
}

#include "cases.c"
