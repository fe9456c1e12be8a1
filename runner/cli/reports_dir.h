/* The folder that a run's reports go to, before the run has written them. */
#pragma once

#include "cli/project.h"

/* Absolute. The project must have been located. */
const char *gt_reports_dir(gt_arena *arena, const gt_options *options, const gt_project *project);

/* Removes an earlier run's reports from it. This works with options that did not parse, and with a
 * project that cannot be found or read. */
void gt_reports_dir_invalidate(gt_arena *arena, const gt_options *options,
                               const gt_project *project);
