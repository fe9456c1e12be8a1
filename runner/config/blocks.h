/* Folds a target's blocks into the settings for one device. */
#pragma once

#include "config/model.h"

/* Applies the project's `configs`, then the target, then its blocks: the configuration's, the
 * device's and the OS's. With GT_DEVICE_KINDS for `kind`, only OS blocks apply. */
const gt_settings *gt_merge_settings(gt_arena *arena, const gt_config *config,
                                     const gt_target *target, gt_device_kind kind, const char *os);
