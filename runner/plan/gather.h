/* Collects the cases of a plan that has run. */
#pragma once

#include "plan/plan.h"

/* Fails each rule of `cases` that matched nothing though its target showed all its cases. Call it
 * only after a full run. */
void gt_gather_check_rules(gt_arena *arena, gt_plan *plan);

/* The checks, and then the cases by target and by column. */
gt_cases gt_gather_cases(gt_arena *arena, const gt_plan *plan);
