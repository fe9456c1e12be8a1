/* Merges the reports of shards and platforms into one verdict (docs/guides/many-machines.md). */
#pragma once

#include "merge/report.h"
#include "results/verdict.h"

/* Fills `merged`, with the gate judged. It takes over the reports' cases. A shard that is missing
 * or unfinished, or an `expected` platform without a report, becomes a gap: see gt_case_is_gap.
 * Fails if the reports do not belong together. */
bool gt_merge(gt_arena *arena, gt_reports reports, gt_strings expected, gt_results *merged,
              gt_error *err);

/* Each platform must meet the requirements of its own runs, and each `required` device must have
 * run on some platform. Fills `err` if a name on the runs' command line matched no case. */
gt_verdict gt_merge_judge(gt_arena *arena, const gt_results *merged, gt_strings required,
                          gt_error *err);
