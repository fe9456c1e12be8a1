/* The switch from one GPU thread to the next, inline. */
#pragma once

#include "abi.h"

#if defined(GT_SIM_SWITCH) && defined(__OPTIMIZE__)
#define GT_SIM_HANDS_OVER 1

GT_SIM_INLINE void gt_sim_hand_over(gt_sim_thread *self, gt_sim_thread *next)
{
    gt_sim_self.thread = next;
    threadIdx = next->index;
    GT_SIM_SWITCH(self, next);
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
