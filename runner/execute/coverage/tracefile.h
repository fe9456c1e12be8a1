/* Reads gcovr's JSON output, of any version from 5.2 on. Private to coverage/. */
#pragma once

#include "base/error.h"
#include "results/coverage.h"

/* Adds its lines to `counts`, with paths from `root`, which gcovr must have had too. */
bool gt_tracefile_read(gt_arena *arena, const char *path, const char *root, gt_line_counts *counts,
                       gt_error *err);
