/* The command line that repeats a run. */
#pragma once

#include "cli/options.h"

/* It has every option that a case's result depends on, and selects no cases. */
const char *gt_options_rerun_command(gt_arena *arena, const gt_options *options);
