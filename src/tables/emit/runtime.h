#ifndef STENCILOPT_RUNTIME_2
#define STENCILOPT_RUNTIME_2

/* Copies, patches and links stencils, as the crate stencilopt-runtime does. C99 or C++, on a little-endian host.
 *
 * Start with `<set>_init`, append with `<set>_emit_<stencil>`, and use the functions under "Your calls". Appending
 * never fails: the first mistake is kept, and `stencilopt_link` returns it. */

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define STENCILOPT_INLINE static inline __attribute__((always_inline))
#else
#define STENCILOPT_INLINE static inline
#endif

/* A place in a program that exits can jump to, before or after it is bound. */
typedef struct {
    uint32_t number;
} stencilopt_label;

typedef enum {
    STENCILOPT_OK,
    STENCILOPT_UNBOUND_LABEL,
    STENCILOPT_LABEL_BOUND_TWICE,
    STENCILOPT_FOREIGN_LABEL,
    STENCILOPT_DOES_NOT_FIT,
    STENCILOPT_OUT_OF_REACH,
    STENCILOPT_TOO_LARGE,
    STENCILOPT_BAD_MEMORY,
    STENCILOPT_NO_MEMORY,
    STENCILOPT_NO_HOST
} stencilopt_error;

/* ---- Internals ---- */

#define STENCILOPT_NOWHERE UINT32_MAX
#define STENCILOPT_PAGE 4096

/* The parts of a program; then what else a fixup can refer to. */
enum { STENCILOPT_Hot, STENCILOPT_Cold, STENCILOPT_Data, STENCILOPT_ToLabel, STENCILOPT_ToVeneer, STENCILOPT_ToConstant };
/* What a field's value is relative to. */
enum { STENCILOPT_Zero, STENCILOPT_Place, STENCILOPT_Page };
/* The way out for a target beyond a field's range. */
enum { STENCILOPT_Fixed, STENCILOPT_Veneer, STENCILOPT_Island, STENCILOPT_Pool };

typedef struct {
    uint8_t size, base, reach, multiple;
    int64_t least, greatest;
    struct {
        uint8_t from, width, to;
    } bits[2];
} stencilopt_encoding;

/* The field table goes here. */

typedef struct {
    const char *bytes;
    size_t size;
} stencilopt_code;

typedef struct {
    stencilopt_code nop, trap, jump, veneer;
    int jump_field, branch_addend;
    size_t island_span;
} stencilopt_machine;

typedef struct {
    unsigned char *bytes;
    size_t size, capacity;
} stencilopt_buffer;

/* A field that is written once the layout is known. */
typedef struct {
    uint32_t offset, target;
    int32_t addend;
    uint8_t part, kind, field;
} stencilopt_fixup;

/* An island in the hot and one in the cold code: a jump for each short branch among the fixups since the last round,
 * and a word for each short load. */
typedef struct {
    size_t fixups, jumps[2];
} stencilopt_round;

typedef struct {
    uint64_t address;
    uint32_t veneer;
    /* Its name, unless it is weak and so may have no address. */
    const char *required;
} stencilopt_host_entry;

/* An address in a constant: that of a constant (ToConstant), a host (ToVeneer) or a host's slot (Data), by its number. */
typedef struct {
    uint32_t offset, number;
    int32_t addend;
    uint8_t kind, field;
} stencilopt_reference;

typedef struct {
    const unsigned char *bytes;
    size_t size, align;
    const stencilopt_reference *references;
    size_t count;
} stencilopt_constant_entry;

typedef struct {
    const stencilopt_machine *machine;
    stencilopt_buffer parts[3], fixups, labels, rounds;
    stencilopt_host_entry *hosts;
    const stencilopt_constant_entry *constant_entries;
    uint32_t *constants;
    /* What the address of the program needs, which is a page at most, and what its data needs. */
    size_t align, data_align;
    size_t covered_code, covered_fixups;
    /* Where the jump and the branch that `stencilopt_bind` may rewrite end, or 0. */
    size_t jump_end, branch_end, branch_fixup, branch_byte;
    uint8_t branch_bit;
    stencilopt_error error;
    /* After STENCILOPT_DOES_NOT_FIT, the stencil's name. */
    const char *failed_stencil;
    /* After STENCILOPT_NO_HOST, the host's name. */
    const char *failed_host;
} stencilopt_assembler;

typedef struct {
    stencilopt_assembler *assembler;
    const char *name;
    size_t starts[3];
} stencilopt_patcher;

typedef struct {
    int kind;
    size_t target;
} stencilopt_target;

static inline void stencilopt_fail(stencilopt_assembler *a, stencilopt_error error) {
    if (!a->error) a->error = error;
}

static inline int stencilopt_grow(stencilopt_assembler *a, stencilopt_buffer *buffer, size_t more) {
    size_t capacity = 2 * (buffer->size + more) + 256;
    void *bytes = buffer->size + more < (size_t)1 << 30 ? realloc(buffer->bytes, capacity) : NULL;
    if (!bytes) {
        stencilopt_fail(a, buffer->size + more < (size_t)1 << 30 ? STENCILOPT_NO_MEMORY : STENCILOPT_TOO_LARGE);
        return 0;
    }
    buffer->bytes = (unsigned char *)bytes;
    buffer->capacity = capacity;
    return 1;
}

STENCILOPT_INLINE void stencilopt_extend(stencilopt_assembler *a, stencilopt_buffer *buffer, const void *bytes, size_t size) {
    if (size == 0 || (buffer->capacity - buffer->size < size && !stencilopt_grow(a, buffer, size))) return;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

/* The operations go here. */

/* Whether a field can hold `value`, from which its base is already subtracted. */
STENCILOPT_INLINE int stencilopt_fits(int field, uint64_t value) {
    const stencilopt_encoding *encoding = &stencilopt_encodings[field];
    return (int64_t)value >= encoding->least && (int64_t)value <= encoding->greatest && !(value & (encoding->multiple - 1u));
}

/* Stores `value` in the field at `word`, whose address will be `place`. Returns whether it fits. */
STENCILOPT_INLINE int stencilopt_write(int field, unsigned char *word, uint64_t value, uint64_t place) {
    const stencilopt_encoding *encoding = &stencilopt_encodings[field];
    uint64_t merged = 0;
    int run;
    if (encoding->base == STENCILOPT_Place) value -= place;
    if (encoding->base == STENCILOPT_Page) value = (value >> 12 << 12) - (place >> 12 << 12);
    if (!stencilopt_fits(field, value)) return 0;
    if (encoding->size == 4) memcpy(&merged, word, 4);
    else memcpy(&merged, word, encoding->size);
    for (run = 0; run < 2 && encoding->bits[run].width; run++) {
        uint64_t mask = UINT64_MAX >> (64 - encoding->bits[run].width);
        merged = (merged & ~(mask << encoding->bits[run].to)) | (value >> encoding->bits[run].from & mask) << encoding->bits[run].to;
    }
    if (encoding->size == 4) memcpy(word, &merged, 4);
    else memcpy(word, &merged, encoding->size);
    return 1;
}

static inline int stencilopt_write_jump(const stencilopt_machine *machine, unsigned char *code, uint64_t target, uint64_t place) {
    size_t field = machine->jump.size - stencilopt_encodings[machine->jump_field].size;
    memcpy(code, machine->jump.bytes, machine->jump.size);
    return stencilopt_write(machine->jump_field, code + field, target + (uint64_t)machine->branch_addend, place + field);
}

/* Appends bytes to a part, and returns where they start. */
STENCILOPT_INLINE size_t stencilopt_push(stencilopt_assembler *a, int part, const void *bytes, size_t size, size_t align) {
    stencilopt_buffer *buffer = &a->parts[part];
    size_t start;
    if (align > 1 && align > a->data_align) {
        a->data_align = align;
        a->align = align < STENCILOPT_PAGE ? align : STENCILOPT_PAGE;
    }
    while (buffer->size % align && !a->error) {
        if (part == STENCILOPT_Data) stencilopt_extend(a, buffer, "", 1);
        else stencilopt_extend(a, buffer, a->machine->nop.bytes, a->machine->nop.size);
    }
    start = buffer->size;
    stencilopt_extend(a, buffer, bytes, size);
    return start;
}

STENCILOPT_INLINE size_t stencilopt_fixup_count(const stencilopt_assembler *a) {
    return a->fixups.size / sizeof(stencilopt_fixup);
}

STENCILOPT_INLINE stencilopt_fixup *stencilopt_fixup_at(const stencilopt_assembler *a, size_t index) {
    return (stencilopt_fixup *)(void *)a->fixups.bytes + index;
}

static inline void stencilopt_add_islands(stencilopt_assembler *a) {
    const stencilopt_machine *machine = a->machine;
    stencilopt_round added;
    int part;
    added.fixups = stencilopt_fixup_count(a);
    for (part = STENCILOPT_Hot; part <= STENCILOPT_Cold; part++) {
        stencilopt_buffer *code = &a->parts[part];
        size_t start = code->size, room = 0, index;
        for (index = a->covered_fixups; index < added.fixups; index++) {
            const stencilopt_fixup *fixup = stencilopt_fixup_at(a, index);
            int reach = stencilopt_encodings[fixup->field].reach;
            if (fixup->part == part) room += reach == STENCILOPT_Island ? machine->jump.size : reach == STENCILOPT_Pool ? 8 : 0;
        }
        added.jumps[part] = start + machine->jump.size;
        if (!room) continue;
        while (code->size < start + machine->jump.size + room && !a->error) {
            stencilopt_extend(a, code, machine->trap.bytes, machine->trap.size);
        }
        if (!a->error && !stencilopt_write_jump(machine, code->bytes + start, code->size, start)) a->error = STENCILOPT_TOO_LARGE;
    }
    stencilopt_extend(a, &a->rounds, &added, sizeof added);
    a->covered_fixups = added.fixups;
    a->covered_code = a->parts[STENCILOPT_Hot].size + a->parts[STENCILOPT_Cold].size;
    a->jump_end = a->branch_end = 0;
}

static inline void stencilopt_init(stencilopt_assembler *a, const stencilopt_machine *machine, const stencilopt_host_entry *host_entries,
                                   size_t hosts, const stencilopt_constant_entry *constant_entries, size_t constants) {
    size_t index;
    memset(a, 0, sizeof *a);
    a->machine = machine;
    a->align = a->data_align = 16;
    a->constant_entries = constant_entries;
    a->hosts = (stencilopt_host_entry *)calloc(hosts + 1, sizeof *a->hosts);
    a->constants = (uint32_t *)calloc(constants + 1, sizeof *a->constants);
    if (!a->hosts || !a->constants) {
        a->error = STENCILOPT_NO_MEMORY;
        return;
    }
    memcpy(a->hosts, host_entries, hosts * sizeof *a->hosts);
    for (index = 0; index < constants; index++) a->constants[index] = STENCILOPT_NOWHERE;
}

STENCILOPT_INLINE stencilopt_patcher stencilopt_start(stencilopt_assembler *a, const char *name) {
    stencilopt_patcher patcher;
    size_t span = a->machine->island_span;
    int part;
    if (span && a->parts[STENCILOPT_Hot].size + a->parts[STENCILOPT_Cold].size - a->covered_code > span) stencilopt_add_islands(a);
    patcher.assembler = a;
    patcher.name = name;
    for (part = 0; part < 3; part++) patcher.starts[part] = a->parts[part].size;
    return patcher;
}

STENCILOPT_INLINE void stencilopt_copy(stencilopt_patcher *patcher, int part, const char *bytes, size_t size, size_t align) {
    patcher->starts[part] = stencilopt_push(patcher->assembler, part, bytes, size, align);
}

STENCILOPT_INLINE void stencilopt_set(stencilopt_patcher patcher, int part, size_t offset, int field, uint64_t value) {
    stencilopt_assembler *a = patcher.assembler;
    if (!stencilopt_write(field, a->parts[part].bytes + patcher.starts[part] + offset, value, 0) && !a->error) {
        a->error = STENCILOPT_DOES_NOT_FIT;
        a->failed_stencil = patcher.name;
    }
}

STENCILOPT_INLINE void stencilopt_refer(stencilopt_patcher patcher, int part, size_t offset, int field, stencilopt_target to,
                                        int32_t addend) {
    stencilopt_assembler *a = patcher.assembler;
    stencilopt_fixup *fixup;
    if (a->fixups.capacity - a->fixups.size < sizeof *fixup && !stencilopt_grow(a, &a->fixups, sizeof *fixup)) return;
    fixup = stencilopt_fixup_at(a, stencilopt_fixup_count(a));
    a->fixups.size += sizeof *fixup;
    fixup->offset = (uint32_t)(patcher.starts[part] + offset);
    fixup->target = (uint32_t)to.target;
    fixup->addend = addend;
    fixup->part = (uint8_t)part;
    fixup->kind = (uint8_t)to.kind;
    fixup->field = (uint8_t)field;
}

STENCILOPT_INLINE stencilopt_target stencilopt_to(int kind, size_t target) {
    stencilopt_target to;
    to.kind = kind;
    to.target = target;
    return to;
}

static inline stencilopt_target stencilopt_address(stencilopt_patcher patcher, uint64_t address) {
    stencilopt_assembler *a = patcher.assembler;
    size_t start = stencilopt_push(a, STENCILOPT_Data, a->machine->veneer.bytes, a->machine->veneer.size, sizeof address);
    stencilopt_push(a, STENCILOPT_Data, &address, sizeof address, 1);
    return stencilopt_to(STENCILOPT_ToVeneer, start);
}

STENCILOPT_INLINE uint64_t stencilopt_host_address(stencilopt_assembler *a, size_t number) {
    if (!a->hosts) return 0;
    if (!a->hosts[number].address && a->hosts[number].required && !a->error) {
        a->error = STENCILOPT_NO_HOST;
        a->failed_host = a->hosts[number].required;
    }
    return a->hosts[number].address;
}

STENCILOPT_INLINE stencilopt_target stencilopt_host(stencilopt_patcher patcher, size_t number) {
    stencilopt_host_entry *host = &patcher.assembler->hosts[number];
    if (host->veneer == STENCILOPT_NOWHERE) {
        host->veneer = (uint32_t)stencilopt_address(patcher, stencilopt_host_address(patcher.assembler, number)).target;
    }
    return stencilopt_to(STENCILOPT_ToVeneer, host->veneer);
}

STENCILOPT_INLINE stencilopt_target stencilopt_host_slot(stencilopt_patcher patcher, size_t number) {
    return stencilopt_to(STENCILOPT_Data, stencilopt_host(patcher, number).target + patcher.assembler->machine->veneer.size);
}

/* Appends a constant to the data, unless it is there, with a fixup for each address in it. */
static inline void stencilopt_place_constant(stencilopt_patcher patcher, size_t number) {
    stencilopt_assembler *a = patcher.assembler;
    const stencilopt_constant_entry *entry = &a->constant_entries[number];
    const stencilopt_reference *reference;
    if (a->constants[number] != STENCILOPT_NOWHERE) return;
    patcher.starts[STENCILOPT_Data] = stencilopt_push(a, STENCILOPT_Data, entry->bytes, entry->size, entry->align);
    a->constants[number] = (uint32_t)patcher.starts[STENCILOPT_Data];
    for (reference = entry->references; reference < entry->references + entry->count; reference++) {
        stencilopt_target to = reference->kind == STENCILOPT_ToConstant ? stencilopt_to(STENCILOPT_ToConstant, reference->number)
                               : reference->kind == STENCILOPT_ToVeneer ? stencilopt_host(patcher, reference->number)
                                                                        : stencilopt_host_slot(patcher, reference->number);
        stencilopt_refer(patcher, STENCILOPT_Data, reference->offset, reference->field, to, reference->addend);
    }
}

/* The new fixups serve as the queue of the constants that this one leads to. */
static inline stencilopt_target stencilopt_constant(stencilopt_patcher patcher, size_t number) {
    stencilopt_assembler *a = patcher.assembler;
    size_t next = stencilopt_fixup_count(a);
    stencilopt_place_constant(patcher, number);
    for (; next < stencilopt_fixup_count(a); next++) {
        const stencilopt_fixup *fixup = stencilopt_fixup_at(a, next);
        if (fixup->kind == STENCILOPT_ToConstant) stencilopt_place_constant(patcher, fixup->target);
    }
    return stencilopt_to(STENCILOPT_Data, a->constants[number]);
}

STENCILOPT_INLINE void stencilopt_may_flip(stencilopt_patcher patcher, size_t end, size_t byte, uint8_t bit) {
    stencilopt_assembler *a = patcher.assembler;
    a->branch_end = patcher.starts[STENCILOPT_Hot] + end;
    a->branch_fixup = stencilopt_fixup_count(a) - 1;
    a->branch_byte = patcher.starts[STENCILOPT_Hot] + byte;
    a->branch_bit = bit;
}

STENCILOPT_INLINE void stencilopt_may_drop(stencilopt_patcher patcher) {
    patcher.assembler->jump_end = patcher.assembler->parts[STENCILOPT_Hot].size;
}

STENCILOPT_INLINE uint64_t stencilopt_f32_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

STENCILOPT_INLINE uint64_t stencilopt_f64_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

STENCILOPT_INLINE uint32_t *stencilopt_label_offset(const stencilopt_assembler *a, uint32_t number) {
    return number < a->labels.size / sizeof(uint32_t) ? (uint32_t *)(void *)a->labels.bytes + number : NULL;
}

/* Sends the last of the first `count` fixups, as far as they go to `place` in the hot code, to `label` instead. */
static inline void stencilopt_redirect(stencilopt_assembler *a, size_t count, size_t place, uint32_t label) {
    while (count--) {
        stencilopt_fixup *fixup = stencilopt_fixup_at(a, count);
        if (fixup->kind != STENCILOPT_Hot || fixup->target != place) return;
        fixup->kind = STENCILOPT_ToLabel;
        fixup->target = label;
    }
}

/* Fills in where each part starts, and where the last ends. Data that is aligned beyond a page may have to start later,
 * and the end allows for that. */
static inline void stencilopt_lay_out(stencilopt_assembler *a, size_t starts[4]) {
    size_t span = a->machine->island_span, spare = a->align - 1;
    if (span && a->parts[0].size + a->parts[1].size + a->parts[2].size > span && stencilopt_fixup_count(a) > a->covered_fixups) {
        stencilopt_add_islands(a);
    }
    starts[0] = 0;
    starts[1] = (a->parts[0].size + a->machine->trap.size + spare) & ~spare;
    starts[2] = (starts[1] + a->parts[1].size + spare) & ~spare;
    starts[3] = starts[2] + (a->data_align - a->align) + a->parts[2].size;
}

/* Writes one fixup: straight to its target, or else by way of its veneer, or else by way of the room at `*island`. */
static inline stencilopt_error stencilopt_resolve(const stencilopt_assembler *a, const stencilopt_fixup *fixup, unsigned char *memory,
                                                  uint64_t address, const size_t starts[4], size_t *island) {
    const stencilopt_machine *machine = a->machine;
    size_t offset = starts[fixup->part] + fixup->offset, room;
    uint64_t place = address + offset, addend = (uint64_t)fixup->addend, target;
    int reach = stencilopt_encodings[fixup->field].reach;
    if (fixup->kind == STENCILOPT_ToLabel) {
        const uint32_t *label = stencilopt_label_offset(a, fixup->target);
        if (!label || *label == STENCILOPT_NOWHERE) return STENCILOPT_UNBOUND_LABEL;
        target = address + *label;
    } else if (fixup->kind == STENCILOPT_ToVeneer) {
        size_t veneer = starts[STENCILOPT_Data] + fixup->target;
        memcpy(&target, memory + veneer + machine->veneer.size, sizeof target);
        if (stencilopt_write(fixup->field, memory + offset, target + addend, place)) return STENCILOPT_OK;
        if (reach == STENCILOPT_Fixed || fixup->addend != machine->branch_addend) return STENCILOPT_OUT_OF_REACH;
        target = address + veneer;
    } else if (fixup->kind == STENCILOPT_ToConstant) {
        target = address + starts[STENCILOPT_Data] + a->constants[fixup->target];
    } else {
        target = address + starts[fixup->kind] + fixup->target;
    }
    if (stencilopt_write(fixup->field, memory + offset, target + addend, place)) return STENCILOPT_OK;
    if ((reach != STENCILOPT_Island && reach != STENCILOPT_Pool) || !island) return STENCILOPT_OUT_OF_REACH;
    room = starts[fixup->part] + *island;
    *island += reach == STENCILOPT_Pool ? 8 : machine->jump.size;
    if (reach == STENCILOPT_Pool) {
        memcpy(memory + room, memory + (size_t)(target + addend - address), 8);
    } else if (!stencilopt_write_jump(machine, memory + room, target + addend, address + room)) {
        return STENCILOPT_OUT_OF_REACH;
    }
    return stencilopt_write(fixup->field, memory + offset, address + room + (uint64_t)machine->branch_addend, place)
               ? STENCILOPT_OK
               : STENCILOPT_OUT_OF_REACH;
}

/* ---- Your calls ---- */

/* Makes a label, to be bound once. */
static inline stencilopt_label stencilopt_new_label(stencilopt_assembler *a) {
    const uint32_t unbound = STENCILOPT_NOWHERE;
    stencilopt_label label;
    label.number = (uint32_t)(a->labels.size / sizeof unbound);
    stencilopt_extend(a, &a->labels, &unbound, sizeof unbound);
    return label;
}

/* Binds `label` to the stencil that is appended next. If the code so far ends with a jump to it, the jump is dropped.
 * If it ends with a branch to it over a jump, the two become one branch on the opposite condition. */
static inline void stencilopt_bind(stencilopt_assembler *a, stencilopt_label label) {
    stencilopt_buffer *hot = &a->parts[STENCILOPT_Hot];
    uint32_t *offset = stencilopt_label_offset(a, label.number);
    if (!offset || *offset != STENCILOPT_NOWHERE) stencilopt_fail(a, offset ? STENCILOPT_LABEL_BOUND_TWICE : STENCILOPT_FOREIGN_LABEL);
    if (!offset || a->error) return;
    if (a->jump_end && a->jump_end == hot->size) {
        size_t jump_start = hot->size - a->machine->jump.size;
        uint32_t target = stencilopt_fixup_at(a, stencilopt_fixup_count(a) - 1)->target;
        int flips = target != label.number && a->branch_end && a->branch_end == jump_start &&
                    stencilopt_fixup_at(a, a->branch_fixup)->target == label.number;
        if (flips) {
            stencilopt_fixup_at(a, a->branch_fixup)->target = target;
            hot->bytes[a->branch_byte] ^= a->branch_bit;
            stencilopt_redirect(a, a->branch_fixup, jump_start, target);
        }
        if (flips || target == label.number) {
            a->fixups.size -= sizeof(stencilopt_fixup);
            stencilopt_redirect(a, stencilopt_fixup_count(a), hot->size, label.number);
            hot->size = jump_start;
        }
    }
    a->jump_end = a->branch_end = 0;
    *offset = (uint32_t)hot->size;
}

/* Where `label` is from the start of the program, or SIZE_MAX if it is not bound. */
static inline size_t stencilopt_offset(const stencilopt_assembler *a, stencilopt_label label) {
    const uint32_t *offset = stencilopt_label_offset(a, label.number);
    return offset && *offset != STENCILOPT_NOWHERE ? *offset : SIZE_MAX;
}

/* The bytes that `stencilopt_link` needs for the program so far. */
static inline size_t stencilopt_size(stencilopt_assembler *a) {
    size_t starts[4];
    stencilopt_lay_out(a, starts);
    return starts[3];
}

/* Writes the program to the `size` bytes at `memory`, to be run at `address`, which a page's alignment suits. The first
 * stencil is at its start. You make the memory executable and flush the instruction cache. */
static inline stencilopt_error stencilopt_link(stencilopt_assembler *a, void *memory, size_t size, uint64_t address) {
    const stencilopt_round *rounds;
    unsigned char *bytes = (unsigned char *)memory;
    size_t starts[4], jumps[2] = {0, 0}, round_end = 0, index;
    int part;
    stencilopt_lay_out(a, starts);
    if (a->error) return a->error;
    if (starts[3] >= (size_t)1 << 30) return STENCILOPT_TOO_LARGE;
    if (size < starts[3] || address % a->align) return STENCILOPT_BAD_MEMORY;
    starts[2] += (size_t)(0 - (address + starts[2])) & (a->data_align - 1);
    for (part = 0; part < 3; part++) {
        size_t end = starts[part] + a->parts[part].size;
        if (a->parts[part].size) memcpy(bytes + starts[part], a->parts[part].bytes, a->parts[part].size);
        for (index = end; index < starts[part + 1]; index++) {
            bytes[index] = (unsigned char)a->machine->trap.bytes[(index - end) % a->machine->trap.size];
        }
    }
    rounds = (const stencilopt_round *)(void *)a->rounds.bytes;
    for (index = 0; index < stencilopt_fixup_count(a); index++) {
        const stencilopt_fixup *fixup = stencilopt_fixup_at(a, index);
        int has_island = index < a->covered_fixups && fixup->part != STENCILOPT_Data;
        stencilopt_error error;
        for (; index < a->covered_fixups && index >= round_end; rounds++) {
            round_end = rounds->fixups;
            memcpy(jumps, rounds->jumps, sizeof jumps);
        }
        error = stencilopt_resolve(a, fixup, bytes, address, starts, has_island ? &jumps[fixup->part] : NULL);
        if (error) return error;
    }
    return STENCILOPT_OK;
}

/* What went wrong, and what to do about it. */
static inline const char *stencilopt_message(stencilopt_error error) {
    static const char *const messages[] = {
        "no error",
        "a label is used but never bound; bind it before linking",
        "a label is bound twice; make a label for each place",
        "a label belongs to another program; make it with stencilopt_new_label",
        "a value does not fit a field of the stencil `failed_stencil`; use a wider hole",
        "a field cannot reach its target; compile the stencils as position-independent code, or place the program nearer",
        "the program is 1 GiB or more; split it",
        "the memory is smaller than stencilopt_size, or not aligned",
        "out of memory",
        "the host `failed_host` has no address; give it one in the hosts that the assembler starts with",
    };
    return messages[error];
}

/* Frees what the assembler holds. Linked programs stay. */
static inline void stencilopt_free(stencilopt_assembler *a) {
    int part;
    for (part = 0; part < 3; part++) free(a->parts[part].bytes);
    free(a->fixups.bytes);
    free(a->labels.bytes);
    free(a->rounds.bytes);
    free(a->hosts);
    free(a->constants);
}

#endif
