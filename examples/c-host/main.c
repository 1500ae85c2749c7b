/* Compiles a loop that counts down, and runs it from 3. */
#include <stdio.h>
#include <sys/mman.h>

#include "ops.h"

static void show(long value) { printf("%ld\n", value); }

int main(void) {
    ops_hosts hosts = {.show = (uintptr_t)show};
    ops_assembler a;
    ops_init(&a, &hosts);

    stencilopt_label loop = stencilopt_new_label(&a.base);
    ops_emit_enter(&a, loop);
    stencilopt_bind(&a.base, loop);
    ops_emit_print(&a);
    ops_emit_add(&a, -1);
    ops_emit_jump_if_positive(&a, loop);
    ops_emit_stop(&a);

    size_t size = stencilopt_size(&a.base);
    char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED) return perror("mmap"), 1;
    stencilopt_error error = stencilopt_link(&a.base, code, size, (uintptr_t)code);
    stencilopt_free(&a.base);
    if (error) return fprintf(stderr, "%s\n", stencilopt_message(error)), 1;
    if (mprotect(code, size, PROT_READ | PROT_EXEC) != 0) return perror("mprotect"), 1;
    __builtin___clear_cache(code, code + size);

    return (int)((long (*)(long))code)(3);
}
