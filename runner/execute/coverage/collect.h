/* Turns the counts that a run's programs wrote into line counts for each device.
 *
 * gputest runs gcov itself and hands gcovr the listings, one for each source. Left to run gcov,
 * gcovr drops files whose object came from nvcc, and version 5.2 stops at a function that two
 * configurations define on different lines. gcovr then says which lines are code and applies the
 * exclusion markers. Its tracefiles do not merge across versions, so their counts are merged here.
 */
#pragma once

#include "plan/plan.h"

typedef struct {
    const char *root;       /* absolute, and the working directory */
    const char *counts_dir; /* absolute: what gt_schedule_options had */
    bool is_shard;          /* list unmeasured sources even if nothing was measured */
    bool is_whole_project;  /* so a file of kernels that no target uses is unmeasured */
    gt_units units;         /* all of them, chosen or not */
} gt_collect_options;

/* Fills in `coverage`. What goes wrong is its `problem`, and then it has no figures at all. */
void gt_coverage_collect(gt_arena *arena, gt_supervisor *supervisor, const gt_plan *plan,
                         gt_collect_options options, gt_coverage *coverage);
