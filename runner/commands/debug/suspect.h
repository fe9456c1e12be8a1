/* Chooses, from a trial run, the case and the finding that the user most likely wants to see. */
#pragma once

#include "results/results.h"

typedef struct {
    const gt_case *tested;
    const gt_finding *finding; /* NULL if it has none that the simulator can stop at */
} gt_suspect;

/* The first case with an error in a kernel, or else the first that failed, or else the first with a
 * warning, or else the only one that ran. `tested` is NULL if there is none of those. */
gt_suspect gt_suspect_choose(gt_cases cases);
/* The finding among the cases that is the same as `wanted`, or NULL. */
const gt_finding *gt_suspect_find_again(gt_cases cases, const gt_finding *wanted);
