#pragma once

#include "events.h"

/* Two sets of warps use one named barrier, and nothing orders the first before the second. */
void gt_sim_barriers_report_shared_number(const gt_sim_lanes *second, const gt_sim_lanes *first,
                                          unsigned number);

#define GT_SIM_WARP_MASK_HINT                                                                      \
    "the mask must name just the lanes that make the call: take it from __ballot_sync before the " \
    "branch, or have all lanes call"
