/* Gives a buffer its contents and its expected values, from expressions and from the reference. */
#pragma once

#include "harness/case.h"

/* Ends the case unless the buffer's elements are made of numbers. `need` names the feature that
 * requires it. */
void gt_harness_require_lanes(gt_harness_case *current, const gt_harness_layout *layout,
                              const char *need);
/* Makes room for the expected values. */
void gt_harness_add_expected(gt_harness_buffer *buffer);
