/* Writes the reports folder. Each report is replaced in one step, so a reader never sees half. */
#pragma once

#include "base/error.h"
#include "results/verdict.h"

/* Without figures, an older coverage report is removed, so that it cannot pass for this run's.
 * The folder is left marked as unfinished (folder/stale.h) only if this fails. */
bool gt_reports_write(const gt_results *results, gt_verdict verdict, const char *dir,
                      gt_error *err);
