/* `host_inspect`, which reads marked assembly in the running code. hosts.h describes the markers. */
#define _GNU_SOURCE
#include <string.h>

#include "program.h"

const u8 *code_start, *code_end;

/* No marked assembly is longer. */
#define LONGEST 64
#define TORN 0xbad

#ifdef __aarch64__
#define MARKER_SIZE 4
static u64 marker_bytes(word marker) { return 0xd280001f | marker << 5; }

/* Returns the size of the conditional branch at `code`, or 0 if there is none. */
static int branch(const u8 *code, u64 *condition) { return *condition = code[0] & 15, code[3] == 0x54 ? 4 : 0; }
#else
#define MARKER_SIZE 7
static u64 marker_bytes(word marker) { return 0x801f0f | (u64)(0x7a5b0000 + marker) << 24; }

/* The size depends on how far the target is, so it may differ between two compilations. */
static int branch(const u8 *code, u64 *condition) {
    if (code[0] >> 4 == 7) return *condition = code[0] & 15, 2;
    return *condition = code[1] & 15, code[0] == 0x0f && code[1] >> 4 == 8 ? 6 : 0;
}
#endif

static const u8 *find(word marker, const u8 *start, const u8 *end) {
    u64 bytes = marker_bytes(marker);
    return memmem(start, (end < code_end ? end : code_end) - start, &bytes, MARKER_SIZE);
}

static u64 describe(const u8 *start, word marker, word align, word has_branch) {
    const u8 *end = find(marker + 1, start, start + LONGEST);
    if (!end) return TORN;
    u64 hash = (word)start % align, condition = 0;
    for (const u8 *byte = start; byte < end; byte++) hash = hash * 31 + *byte;
    if (has_branch) {
        int size = branch(end + MARKER_SIZE, &condition);
        const u8 *last = end + MARKER_SIZE + size;
        if (!size || !find(marker + 2, last, last + MARKER_SIZE)) return TORN;
    }
    return hash << 4 | condition;
}

/* A compiler may duplicate the assembly, and a program the stencil. Every copy must be the same. */
word host_inspect(word marker, word align, word has_branch) {
    const u8 *copy = find(marker, code_start, code_end);
    u64 first = copy ? describe(copy, marker, align, has_branch) : TORN;
    while (copy && (copy = find(marker, copy + 1, code_end))) {
        if (describe(copy, marker, align, has_branch) != first) return NOTE(TORN);
    }
    return NOTE(first);
}
