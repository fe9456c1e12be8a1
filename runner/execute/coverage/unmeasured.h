/* Names the sources that a run's figures leave out. Private to coverage/. */
#pragma once

#include "coverage/collect.h"

/* Whether `coverage.exclude` covers a path from the root. */
bool gt_coverage_excludes(gt_arena *scratch, const gt_coverage_rule *rule, const char *path);
/* What gputest itself compiles for a unit that has `inputs`. */
gt_strings gt_coverage_sources(gt_arena *arena, const gt_unit *unit);

/* The paths, from the root, of the sources that gcov listed. */
typedef struct {
    gt_map anywhere, on_sim;
} gt_listed;

/* Fills in `unmeasured` and `missing_kernels`. */
void gt_unmeasured_find(gt_arena *arena, const gt_plan *plan, gt_collect_options options,
                        const gt_listed *listed, gt_coverage *coverage);
