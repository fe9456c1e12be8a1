/* What is changed in device code before it is optimised. */
#pragma once

#include "sources.h"

typedef struct {
    bool checks, relocatable;
} gt_device_options;

/* What has to be undone afterwards. */
typedef struct {
    gt_map linkages; /* of the variables that were made weak, by name */
} gt_device_edits;

gt_device_edits gt_device_prepare(gt_ir *ir, gt_sources *sources, gt_device_options options);
void gt_device_restore(gt_ir *optimized, const gt_device_edits *edits);
