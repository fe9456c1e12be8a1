/* Writes the reports folder. Each report is replaced in one step, so a reader never sees half. */
#pragma once

#include "base/error.h"
#include "results/verdict.h"

/* If this run has no coverage, an older coverage report is removed. On failure the folder stays
 * marked as unfinished (folder/stale.h). */
bool gt_reports_write(const gt_results *results, gt_verdict verdict, const char *dir,
                      gt_error *err);
