/* The command that runs a case again. */
#pragma once

#include "results/results.h"

/* The shell command that runs the case again on `devices`, a list with commas. NULL if there is
 * none, as for a gap in a merge. */
const char *gt_rerun_command(gt_arena *arena, const gt_results *results, const gt_case *result,
                             const char *devices);
