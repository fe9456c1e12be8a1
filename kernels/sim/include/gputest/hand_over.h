/* The switch from one GPU thread to the next, inline. */
#pragma once

#include "abi.h"

#include <gputest/config.h>

/* The list of registers below must be complete, so it is not used where there are more. */
#if GT_SIM_X86_64_FIBERS && defined(__OPTIMIZE__) && !defined(__AVX512F__) && !defined(__APX_F__)
#define GT_SIM_HANDS_OVER 1

GT_SIM_INLINE void gt_sim_hand_over(gt_sim_thread *self, gt_sim_thread *next)
{
    gt_sim_self.thread = next;
    threadIdx = next->index;
    __asm__ volatile("lea 1f(%%rip), %%rax\n"
                     "mov %%rsp, (%0); mov %%rbp, 8(%0); mov %%rax, 16(%0)\n"
                     "mov (%1), %%rsp; mov 8(%1), %%rbp; jmp *16(%1)\n"
                     "1:"
                     : "+D"(self), "+S"(next)
                     :
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "st",
                       "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)", "cc",
                       "memory");
}

#else
#define GT_SIM_HANDS_OVER 0
#endif

/* Passes a barrier inline. Returns false if that takes gt_sim_barrier. */
__attribute__((always_inline)) GT_SIM_INLINE bool gt_sim_try_barrier(void)
{
#if GT_SIM_HANDS_OVER
    gt_sim_thread *self = gt_sim_self.thread;
    if (__builtin_expect(self && self->next, 1)) {
        gt_sim_hand_over(self, self->next);
        return true;
    }
#endif
    return false;
}
