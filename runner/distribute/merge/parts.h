/* The steps of a merge. Private to merge/. */
#pragma once

#include "merge/merge.h"

/* audit.c: fails on mixed commits, on anything that comes twice, and on shards of different splits.
 */
bool gt_audit_reports(gt_arena *arena, gt_reports reports, gt_error *err);
/* A case for each report that is missing or unfinished. */
gt_cases gt_audit_gaps(gt_arena *arena, const gt_results *merged);
/* Whether the two are one run, or shards of one. */
bool gt_origins_go_together(const gt_origin *a, const gt_origin *b);

/* lines.c: fills `coverage` and `partial`. The origins and the cases must be there already. */
void gt_merge_coverage(gt_arena *arena, gt_reports reports, gt_results *merged);
