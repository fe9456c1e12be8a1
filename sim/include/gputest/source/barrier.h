/* The barriers of a block, and the wait behind each warp function. */
#pragma once

#include "../hand_over.h"

#if GT_SIM_HANDS_OVER

namespace gt_sim
{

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
    gt_sim_hand_over(self, self + 1);
    return self->value;
}

} // namespace gt_sim

GT_SIM_INLINE void __syncthreads() noexcept
{
    if (!gt_sim_try_barrier())
        gt_sim_barrier();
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
extern "C" void __syncthreads() noexcept __asm__(GT_SIM_ASM_NAME(gt_sim_barrier));

#endif

namespace gt_sim
{
/* For our own wrappers. The checkers tell these apart by the calls that led to them. */
__attribute__((always_inline)) GT_SIM_INLINE void sync_block()
{
#ifdef GT_SIM_CHECKED
    gt_sim_barrier_count(0);
#else
    __syncthreads();
#endif
}
} // namespace gt_sim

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
