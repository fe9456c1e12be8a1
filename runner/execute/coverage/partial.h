/* What a case that was too big for the simulator covered before it was stopped. */
#pragma once

#include "plan/plan.h"

/* Adds a line to each `sim-too-slow` message, for each file with kernels that its job launched. */
void gt_partial_coverage_describe(gt_arena *arena, const gt_plan *plan,
                                  const gt_coverage *coverage);
