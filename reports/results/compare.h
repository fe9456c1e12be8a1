/* Sets each case against an earlier run (docs/guides/history.md). */
#pragma once

#include "results/results.h"

/* Sets `results->baseline`, and the `change` of each case. `dir` is where `earlier` came from. */
void gt_compare(gt_arena *arena, gt_results *results, const gt_results *earlier, const char *dir);

/* Whether the case ran in the baseline, or skipped itself, and gputest now had to skip it. */
bool gt_case_is_lost(const gt_case *tested);
