/* Tells the race checker which volatile loads read flags rather than data. */
#pragma once

#include "code/builder.h"

/* For a routine that is laid out. Sets GT_SIM_SITE_POLLS and GT_SIM_SITE_BRANCHES. */
void gt_ptx_find_flags(gt_ptx_builder *b, gt_ptx_routine *routine);
