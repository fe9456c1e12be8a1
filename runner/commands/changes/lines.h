/* The coverage of the lines that have changed. */
#pragma once

#include "changes/changes.h"
#include "config/model.h"

/* Fills the figures of `coverage->changed` from the merged counts. Kernels are looked for only if
 * the run `has_sim` among its devices. The working directory must be the project root. */
void gt_changed_lines_measure(gt_arena *arena, const gt_changes *changes,
                              const gt_coverage_rule *rule, bool has_sim, gt_coverage *coverage);
