/* The barriers of a block, and the wait behind each warp function. */
#pragma once

#include "abi.h"

#include <gputest/config.h>

/* The list of registers below must be complete, so it is not used where there are more. */
#if GT_SIM_X86_64_FIBERS && defined(__OPTIMIZE__) && !defined(__AVX512F__) && !defined(__APX_F__)

namespace gt_sim
{

GT_SIM_INLINE void hand_over(gt_sim_thread *self, gt_sim_thread *next) noexcept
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

/* gt_sim_warp. A lane that waits for the whole warp may just go on to its neighbour. */
GT_SIM_INLINE uint64_t meet(gt_sim_warp_op op, unsigned mask, uint64_t value,
                            unsigned source = 0) noexcept
{
    gt_sim_thread *self = gt_sim_self.thread;
    if (__builtin_expect(mask != ~0U || !self || self->next != self + 1 || self->rank % 32 == 31,
                         0))
        return gt_sim_warp(op, mask, value, source);
    self->op = uint8_t(op | GT_SIM_UNNOTICED);
    self->source = source % 32;
    self->mask = mask;
    self->value = value;
    gt_sim_self.unnoticed = true;
    hand_over(self, self + 1);
    return self->value;
}

} // namespace gt_sim

GT_SIM_INLINE void __syncthreads() noexcept
{
    gt_sim_thread *self = gt_sim_self.thread, *next = self ? self->next : nullptr;
    if (__builtin_expect(!next, 0))
        return gt_sim_barrier();
    gt_sim::hand_over(self, next);
}

#else

namespace gt_sim
{
GT_SIM_INLINE uint64_t meet(gt_sim_warp_op op, unsigned mask, uint64_t value,
                            unsigned source = 0) noexcept
{
    return gt_sim_warp(op, mask, value, source);
}
} // namespace gt_sim

/* Called directly, since a return after a switch of stacks is never predicted. */
extern "C" void __syncthreads() noexcept __asm__("gt_sim_barrier");

#endif

GT_SIM_INLINE int __syncthreads_count(int predicate)
{
    return gt_sim_barrier_count(predicate);
}
GT_SIM_INLINE int __syncthreads_or(int predicate)
{
    return gt_sim_barrier_count(predicate) != 0;
}
GT_SIM_INLINE int __syncthreads_and(int predicate)
{
    return gt_sim_barrier_count(!predicate) == 0;
}
