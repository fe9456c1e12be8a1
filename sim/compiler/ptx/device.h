/* What the checks need changed in device code before it is optimised. */
#pragma once

#include "sources.h"

/* What has to be undone afterwards. */
typedef struct {
    gt_map linkages; /* of the variables that were made weak, by name */
} gt_device_edits;

gt_device_edits gt_device_add_checks(gt_ir *ir, gt_sources *sources);
void gt_device_restore(gt_ir *optimized, const gt_device_edits *edits);
