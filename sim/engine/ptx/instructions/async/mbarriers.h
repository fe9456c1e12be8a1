/* The mbarrier object, for the copies that signal one. */
#pragma once

#include "machine/state.h"

typedef struct {
    gt_ptx_block *owner;
    uint64_t *state;
} gt_ptx_mbarrier;

/* The lane is about to use the one at a generic address. Ends the grid if there is none. With
 * checks, `site` is that of a plain load. */
gt_ptx_mbarrier gt_ptx_mbarrier_use(gt_ptx_warp *warp, unsigned lane, const gt_sim_site *site,
                                    uint64_t address);
/* A copy that `by` issued has moved `size` bytes. */
void gt_ptx_mbarrier_count_bytes(gt_ptx_mbarrier barrier, const gt_sim_lanes *by, uint32_t size);
