/* Makes a checked routine report a use of wgmma's sums before their wait. */
#pragma once

#include "code/builder.h"

void gt_ptx_guard_accumulators(gt_ptx_builder *b, gt_ptx_routine *routine);
