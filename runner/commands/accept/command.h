/* `gputest accept`. */
#pragma once

#include "base/error.h"
#include "results/results.h"

/* Brings gputest-accepted.yaml, in the working directory, up to date with the results of a run, and
 * prints what changed. If there are `names`, only the findings of those cases are added. */
bool gt_accept_findings(gt_arena *arena, const gt_results *results, gt_strings names,
                        gt_error *err);
