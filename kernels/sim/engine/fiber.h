/* Switches between stacks on one system thread. A context is a suspended flow of control, and can
 * be resumed once. */
#pragma once

#include <stddef.h>

typedef void *gt_sim_context;

/* Suspends the caller into `*from` and resumes `to`. */
void gt_sim_fiber_switch(gt_sim_context *from, gt_sim_context to);

/* Suspends the caller into `*from` and calls `entry`, which must not return, on the `size` bytes
 * below `top`. `top` is a multiple of 16. */
void gt_sim_fiber_start(gt_sim_context *from, void *top, void (*entry)(void), size_t size);
