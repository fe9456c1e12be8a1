/* Reads the reports that --compare names. */
#pragma once

#include "base/error.h"
#include "results/results.h"

/* `dir` is a folder of reports, or holds those of one run's shards and platforms. Returns NULL on
 * failure. */
const gt_results *gt_baseline_read(gt_arena *arena, const char *dir, gt_error *err);
