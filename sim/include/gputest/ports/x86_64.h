/* The switch of fibers for the System V x86-64 ABI, inline. engine/fiber_x86_64.c has the rest. */
#pragma once

#define GT_SIM_JUMP "jmp"

/* The list of registers below must be complete, so it is not used where there are more. */
#if !defined(__AVX512F__) && !defined(__APX_F__)
/* Both are variables that point to contexts. */
#define GT_SIM_SWITCH(from, to)                                                                    \
    __asm__ volatile("lea 1f(%%rip), %%rax\n"                                                      \
                     "mov %%rsp, (%0); mov %%rbp, 8(%0); mov %%rax, 16(%0)\n"                      \
                     "mov (%1), %%rsp; mov 8(%1), %%rbp; jmp *16(%1)\n"                            \
                     "1:"                                                                          \
                     : "+D"(from), "+S"(to)                                                        \
                     :                                                                             \
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14",  \
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",      \
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "st", \
                       "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", "cc",        \
                       "memory")
#endif
