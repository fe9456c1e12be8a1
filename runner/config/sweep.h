/* The combinations of a sweep, numbered from 0 with the last axis changing fastest. */
#pragma once

#include "config/model.h"

/* 1 for a sweep without axes. Stops counting just past GT_MAX_CASES. */
size_t gt_sweep_size(gt_sweep sweep);
/* The value that `axis` has in a combination. */
gt_word gt_sweep_value(gt_sweep sweep, size_t combination, size_t axis);
/* Such as "n=33,threads=256"; "" for a sweep without axes. */
char *gt_sweep_name(gt_arena *arena, gt_sweep sweep, size_t combination);
