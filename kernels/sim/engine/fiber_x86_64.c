/* Fibers for the System V x86-64 ABI: a context is a stack pointer, with the callee-saved
 * registers below the return address. */
#include "fiber.h"

#define SUSPEND                                                                                    \
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"                           \
    "mov %rsp, (%rdi)\n"                                                                           \
    "mov %rsi, %rsp\n"

/* The switch ends in a jump. A return would be predicted to go where the suspended fiber came
 * from, which is the barrier after the one that the resumed fiber waits at. */
__asm__(".pushsection .text\n"
        ".p2align 5\n"
        ".globl gt_sim_fiber_switch\n"
        ".hidden gt_sim_fiber_switch\n"
        ".type gt_sim_fiber_switch, @function\n"
        "gt_sim_fiber_switch:\n" SUSPEND
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "pop %rcx\n"
        "jmp *%rcx\n"
        ".size gt_sim_fiber_switch, . - gt_sim_fiber_switch\n"
        ".popsection\n");

/* The undefined return address ends a debugger's backtrace. */
__asm__(".pushsection .text\n"
        ".p2align 5\n"
        ".globl gt_sim_fiber_start\n"
        ".hidden gt_sim_fiber_start\n"
        ".type gt_sim_fiber_start, @function\n"
        "gt_sim_fiber_start:\n"
        ".cfi_startproc\n"
        ".cfi_undefined rip\n" SUSPEND "xor %ebp, %ebp\n"
        "call *%rdx\n"
        "ud2\n"
        ".cfi_endproc\n"
        ".size gt_sim_fiber_start, . - gt_sim_fiber_start\n"
        ".popsection\n");
