/* How a case is named on the command line. */
#pragma once

#include "results/results.h"

/* "target/name", or only the target for the case that is named after it. */
const char *gt_case_full_name(gt_arena *arena, const gt_case *result);
/* The shell command that runs the case again on `devices`, a list with commas. NULL if there is
 * none, as for a gap in a merge. */
const char *gt_rerun_command(gt_arena *arena, const gt_results *results, const gt_case *result,
                             const char *devices);
