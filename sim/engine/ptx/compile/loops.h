/* Finds the loops whose headway can be measured; see machine/headway.h. */
#pragma once

#include "code/builder.h"

/* Fills in the routine's `loops`, once its liveness is known. It may lengthen a bound's life. */
void gt_ptx_find_counted_loops(gt_ptx_builder *b, gt_ptx_routine *routine);
