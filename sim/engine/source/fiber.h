/* Switches between stacks on one system thread. A context can be resumed once. */
#pragma once

#include "gputest/thread.h"

/* Suspends the caller into `from` and resumes `to`. */
void gt_sim_fiber_switch(gt_sim_context *from, const gt_sim_context *to);
/* Resumes `to`, and abandons the caller. */
_Noreturn void gt_sim_fiber_jump(const gt_sim_context *to);

/* Suspends the caller into `from` and calls `entry`, which must not return, on a stack from
 * gt_sim_stacks_take. Whatever ran on that before is abandoned, even if it is the caller. */
void gt_sim_fiber_start(gt_sim_context *from, void *stack, void (*entry)(void));

/* Calls `body`, within which fibers may be used. Returns when that does, or when any of them calls
 * gt_sim_fibers_escape, which a fault's handler may do too. */
void gt_sim_fibers_run(void (*body)(void *), void *data);
_Noreturn void gt_sim_fibers_escape(void);
