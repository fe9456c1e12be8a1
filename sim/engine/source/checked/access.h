/* The hooks for accesses to memory. */
#pragma once

#include "announce.h"

/* `frame` is that of a function which the program called. On the host it is not read. */
void gt_sim_access_check(const volatile void *address, size_t size, gt_sim_use use,
                         const gt_sim_frame *frame);
/* The same for a copy, whose bytes need not have been written. */
void gt_sim_access_check_copy(void *to, const void *from, size_t size, const gt_sim_frame *frame);

/* Whether the running thread has made an access since it last waited. */
GT_SIM_HIDDEN extern bool gt_sim_access_is_unsettled;

void gt_sim_access_settle(void);

/* The running thread is about to wait or end. */
static inline void gt_sim_access_pause(void)
{
    if (gt_sim_access_is_unsettled || gt_sim_now.has_open_guess)
        gt_sim_access_settle();
}
