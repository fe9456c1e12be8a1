/* Removes stale reports, so that a run that does not finish cannot leave an earlier run's verdict
 * behind. Files that gputest did not write are never removed. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* While a folder holds this file, it holds no finished reports. */
#define GT_UNFINISHED_FILE "unfinished.txt"
/* The previous results.json, which --timings or --compare may name. */
#define GT_KEPT_RESULTS ".gputest-timings"

/* Removes the reports in `dir`, and if there were any, marks it as unfinished. */
void gt_reports_invalidate(const char *dir);
/* Adds or removes the mark. `dir` must exist. */
void gt_reports_mark_unfinished(const char *dir, bool is_unfinished);
bool gt_reports_are_unfinished(gt_arena *arena, const char *dir);
/* Sets results.json aside as GT_KEPT_RESULTS, until new reports are written. */
void gt_reports_keep_results(const char *dir);

/* Removes the coverage report in `dir`. Returns false if `dir` is the user's own folder, which can
 * happen with `--reports .`. */
bool gt_reports_remove_coverage(gt_arena *arena, const char *dir);
