/* What became of the accepted findings, in words. */
#pragma once

#include "results/accepted.h"

/* Such as "3 known findings in gputest-accepted.yaml: 2 seen, 1 gone". NULL if there are none. */
const char *gt_accepted_summary(gt_arena *arena, const gt_results *results);
/* Such as "relax.cu:20: global-race in kernel 'relax': u[i] = next;". */
const char *gt_accepted_describe(gt_arena *arena, const gt_finding *finding);
/* The same for each entry that is gone. */
gt_strings gt_accepted_gone(gt_arena *arena, const gt_results *results);
