/* Reads a folder of reports back (docs/reference/reports.md). Unknown fields are ignored.
 */
#pragma once

#include "base/error.h"
#include "results/results.h"

/* Its results have `origins`, and a platform on each case, device and fact, even if there is only
 * one. The cases that reported gaps in an earlier merge are left out. */
typedef struct {
    const char *dir;
    gt_results results;
    gt_map sources;
} gt_report;
typedef GT_LIST(gt_report *) gt_reports;

/* Returns NULL if the folder's results.json is unreadable, damaged or of a later format. */
gt_report *gt_report_read(gt_arena *arena, const char *dir, gt_error *err);
/* The same without the sources, and with another name in place of results.json. */
gt_report *gt_report_read_results(gt_arena *arena, const char *dir, const char *file,
                                  gt_error *err);

/* Adds `dir` to `found` if it holds reports, even unfinished ones, and otherwise the folders below
 * it that do. `output` counts only if it is `dir` and there is nothing else. Fails if there are
 * none. */
bool gt_report_find(gt_arena *arena, const char *dir, const char *output, gt_strings *found,
                    gt_error *err);
