/* Keeps what a final attempt, which has one worker, knows of the unwritten values that it loads. */
#pragma once

#include "code/taints.h"
#include "state.h"

enum { GT_PTX_MAX_ELEMENTS = 4 };

/* These lanes of the running instruction load unwritten bytes. */
void gt_ptx_unwritten_see(gt_ptx_warp *warp, const gt_sim_access *access, uint32_t lanes);
/* Follows such a load, which is its `data`, and gives the taint of each element. */
gt_ptx_warp_function gt_ptx_run_load_taints;
/* Where the value of a load's taint came from. */
const gt_sim_undefined *gt_ptx_unwritten_origin(const gt_ptx_instruction *load);

/* A value with this taint is being stored at an offset in shared memory. Its bytes will count as
 * unwritten, and a load of them gets the same taint. */
void gt_ptx_unwritten_store(const gt_ptx_warp *warp, uint32_t offset, uint32_t taint);
void gt_ptx_unwritten_end_attempt(void);
