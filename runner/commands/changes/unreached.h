/* Finds the changed kernels that no test ran. Private to changes/. */
#pragma once

#include "changes/changes.h"

typedef struct {
    gt_changed_kernel kernel;
    /* Its changed lines that count as not run. There is at least one if any of its code changed,
     * unless the kernel may have run unmeasured. */
    GT_LIST(uint32_t) missed;
} gt_unreached;
typedef GT_LIST(gt_unreached) gt_unreached_kernels;

/* The working directory must be the project root. */
gt_unreached_kernels gt_unreached_find(gt_arena *arena, const gt_changes *changes,
                                       const gt_coverage *coverage);
