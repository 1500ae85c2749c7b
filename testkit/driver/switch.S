/* Passes control between the driver and a stencil, with every register going through `context`.
 *
 * `resume` loads the registers and jumps to `resume_address`. When the stencil reaches a copy of `stub`, the
 * registers are stored, `stub_reached` gets an address inside that copy, and `resume` returns. */

#define GENERAL 0
#define VECTOR 256
#define FLAGS 768

    .text
    .globl resume, stub

#if defined(__x86_64__) || defined(__i386__)

#ifdef __x86_64__
#define NAMES rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define SAVE push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15; mov %rsp, driver_stack
#define RESTORE mov driver_stack, %rsp; pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx
#else
#define NAMES eax, ecx, edx, ebx, esp, ebp, esi, edi
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7
#define SAVE push %ebx; push %ebp; push %esi; push %edi; mov %esp, driver_stack; fninit
#define RESTORE mov driver_stack, %esp; pop %edi; pop %esi; pop %ebp; pop %ebx
#endif

resume:
    SAVE
    andl $0x8d5, context + FLAGS /* OF, SF, ZF, AF, PF and CF */
    push context + FLAGS
    popf
    .irp n, VECTORS
    movups context + VECTOR + 16 * \n, %xmm\n
    .endr
    .set offset, GENERAL
    .irp name, NAMES
    mov context + offset, %\name
    .set offset, offset + 8
    .endr
    jmp *resume_address

stub:
    call *suspend_address

suspend:
    pop stub_reached
    .set offset, GENERAL
    .irp name, NAMES
    mov %\name, context + offset
    .set offset, offset + 8
    .endr
    .irp n, VECTORS
    movups %xmm\n, context + VECTOR + 16 * \n
    .endr
    cld
    RESTORE
    ret

    .section .rodata
suspend_address:
    .dc.a suspend

#else

#define X1_TO_X29 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29

.macro callee_saved operation
    .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
    \operation x\n, [sp, 8 * (\n - 19)]
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    \operation d\n, [sp, 96 + 8 * (\n - 8)]
    .endr
.endm

/* All but x0, which points to the context, x30 and sp. */
.macro registers operation
    .irp n, X1_TO_X29
    \operation x\n, [x0, GENERAL + 8 * \n]
    .endr
    .irp n, 0, X1_TO_X29, 30, 31
    \operation q\n, [x0, VECTOR + 16 * \n]
    .endr
.endm

resume:
    sub sp, sp, 160
    callee_saved str
    ldr x0, =driver_stack
    mov x1, sp
    str x1, [x0]
    ldr x0, =context
    ldr x1, [x0, FLAGS]
    and x1, x1, 0xf0000000
    msr nzcv, x1
    ldp x30, x1, [x0, GENERAL + 8 * 30]
    mov sp, x1
    registers ldr
    ldr x0, [x0, GENERAL]
    ldr x17, =resume_address
    ldr x17, [x17]
    br x17

    .balign 8
stub:
    stp x0, x30, [sp, -16]!
    ldr x0, 1f
    blr x0
    .balign 8
1:  .quad suspend

suspend:
    ldr x0, =context
    registers str
    ldr x1, =stub_reached
    str x30, [x1]
    ldp x1, x30, [sp], 16
    str x1, [x0, GENERAL]
    mov x1, sp
    stp x30, x1, [x0, GENERAL + 8 * 30]
    ldr x0, =driver_stack
    ldr x0, [x0]
    mov sp, x0
    callee_saved ldr
    add sp, sp, 160
    ret

#endif

    .local driver_stack
    .comm driver_stack, 8, 8
    .section .note.GNU-stack, "", %progbits
