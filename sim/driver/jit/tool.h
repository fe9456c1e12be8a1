/* Runs gputest-nvcc from within a program. */
#pragma once

#include "options.h"

/* Returns what it has printed, which it keeps in the file at `log`. That says sim-unsupported if
 * there is no gputest-nvcc, or if it has no clang. */
const char *gt_rtc_run_tool(gt_ptx_pool *pool, gt_rtc_strings arguments, const char *log);
