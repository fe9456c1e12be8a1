/* Device variables that are declared `static`, which the host can still reach. */
#pragma once

#include "device.h"

/* With relocatable code, clang gives such a variable a name of its own once it sees the host use
 * it. This sends there the uses that it had compiled before. */
void gt_statics_unite(gt_ir *ir);

/* For a module with no host code, whose variables a program can look up through the driver. This
 * keeps the optimiser from taking their first values for their only ones. */
void gt_statics_keep(gt_ir *ir, gt_device_edits *edits);
