/* Where taints start, pass through memory, and become findings. compile/taints.h puts these
 * instructions in a program. */
#pragma once

#include "code/taints.h"
#include "state.h"

/* The marks gt.unset and gt.overflow or gt.wrap. They give the value, and not its taint. */
gt_ptx_warp_function gt_ptx_run_unset, gt_ptx_run_overflow;
/* Their variants. */
enum { GT_PTX_UNSET_VARIABLE, GT_PTX_UNSET_MEMBER, GT_PTX_UNSET_MASKED };
enum { GT_PTX_SIGNED_OVERFLOW, GT_PTX_UNSIGNED_WRAP };

/* The `data` of the rest is the instruction that they serve. */

/* Alarms, whose source is the taint of an address, a condition, an atomic's operand, or a value
 * that leaves a function in a program that does not follow it further. */
gt_ptx_warp_function gt_ptx_run_tainted_address, gt_ptx_run_tainted_branch,
    gt_ptx_run_tainted_operand, gt_ptx_run_tainted_argument;
/* An alarm for the first of the sums that an mma adds to. */
gt_ptx_warp_function gt_ptx_run_tainted_sum;
/* An alarm before a store to shared or global memory, with a source more for each element. */
gt_ptx_warp_function gt_ptx_run_tainted_store;
/* Before an access to local memory. They have its address, and its elements' taints for data. */
gt_ptx_warp_function gt_ptx_run_load_local_taints, gt_ptx_run_store_local_taints;
/* After a shuffle, it adds that one's own taint to its source for the lanes that are `misled`. */
gt_ptx_warp_function gt_ptx_run_absent_lane_taints;
/* Its sources are a taint and the lanes to take it from: one by its number, or a mask. */
gt_ptx_warp_function gt_ptx_run_shuffle_taints, gt_ptx_run_reduce_taints;
