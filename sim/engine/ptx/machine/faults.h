/* Ends a grid from within, and says where a thread is. */
#pragma once

#include "builtin.h"
#include "state.h"

uint3 gt_ptx_thread_index(const gt_ptx_warp *warp, unsigned lane);
/* The call from which a lane entered `routine`. NULL for the kernel. */
const gt_ptx_instruction *gt_ptx_call_into(const gt_ptx_warp *warp, const gt_ptx_routine *routine,
                                           unsigned lane);
/* The innermost place of a lane's call stack that is not in a library. May be NULL. */
const gt_sim_location *gt_ptx_users_location(const gt_ptx_warp *warp, unsigned lane);

_Noreturn void gt_ptx_fault(gt_ptx_warp *warp, unsigned lane, cudaError_t error, const char *cause,
                            const char *format, ...) __attribute__((format(printf, 5, 6)));
/* Leaves the running block as it is, since the run has stopped. */
_Noreturn void gt_ptx_abandon(gt_ptx_warp *warp);

/* Ends the grid as sim-unsupported. The instruction's `data` says why. */
gt_ptx_warp_function gt_ptx_run_unsupported;
