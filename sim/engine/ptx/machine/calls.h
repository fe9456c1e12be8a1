/* Calls, returns and the lanes' stacks in local memory. */
#pragma once

#include "state.h"

/* These take the running group, and return the group to run. */
gt_ptx_group gt_ptx_warp_call(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes);
gt_ptx_group gt_ptx_warp_return(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes);

/* Takes as many bytes as its source says from the stack, aligned to `variant`. */
gt_ptx_warp_function gt_ptx_run_alloca;
gt_ptx_warp_function gt_ptx_run_stack_save, gt_ptx_run_stack_restore;
