/* Switches between stacks on one system thread. A context can be resumed once. */
#pragma once

#include "gputest/thread.h"

#include <stddef.h>

/* Suspends the caller into `from` and resumes `to`. */
void gt_sim_fiber_switch(gt_sim_context *from, const gt_sim_context *to);
/* Resumes `to`, and abandons the caller. */
_Noreturn void gt_sim_fiber_jump(const gt_sim_context *to);

/* Suspends the caller into `from` and calls `entry`, which must not return, on the `size` bytes
 * below `top`. `top` is a multiple of 16. */
void gt_sim_fiber_start(gt_sim_context *from, void *top, void (*entry)(void), size_t size);
