/* Fibers for the System V x86-64 ABI. gputest/ports/x86_64.h holds the same switch, inline. */
#include "fiber.h"

#include <gputest/config.h>

#define SUSPEND                                                                                    \
    "push %rbx; push %r12; push %r13; push %r14; push %r15\n"                                      \
    "lea " GT_SIM_ASM_NAME(                                                                        \
        gt_sim_fiber_resume) "(%rip), %rax\n"                                                      \
                             "mov %rsp, (%rdi); mov %rbp, 8(%rdi); mov %rax, 16(%rdi)\n"

/* It ends in a jump. A return would be predicted to go where the last fiber came from. */
GT_SIM_ASSEMBLE(gt_sim_fiber_resume, "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx\n"
                                     "pop %rcx; jmp *%rcx\n");

GT_SIM_ASSEMBLE(gt_sim_fiber_switch,
                SUSPEND "mov (%rsi), %rsp; mov 8(%rsi), %rbp; jmp *16(%rsi)\n");

GT_SIM_ASSEMBLE(gt_sim_fiber_jump, "mov (%rdi), %rsp; mov 8(%rdi), %rbp; jmp *16(%rdi)\n");

/* The undefined return address ends a debugger's backtrace. */
GT_SIM_ASSEMBLE(gt_sim_fiber_start,
                ".cfi_startproc\n"
                ".cfi_undefined rip\n" SUSPEND "mov %rsi, %rsp; xor %ebp, %ebp; call *%rdx; ud2\n"
                ".cfi_endproc\n");
