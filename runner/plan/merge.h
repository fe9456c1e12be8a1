/* Folds a target's blocks into the settings for one device. Private to plan/. */
#pragma once

#include "config/model.h"

/* The project's `configs`, then the target, then its blocks: the configuration's, the device's
 * and the OS's. Lists add; `args` and all else replace. With GT_DEVICE_KINDS for `kind`, only OS
 * blocks apply. */
const gt_settings *gt_merge_settings(gt_arena *arena, const gt_config *config,
                                     const gt_target *target, gt_device_kind kind, const char *os);
