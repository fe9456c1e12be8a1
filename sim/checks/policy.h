/* Which findings the user wants, from the variables of protocol/sim_checks.h. An invalid value
 * ends the process. */
#pragma once

#include "debuginfo/places.h"

/* In the order of GT_CHECK_IDS and GT_CHECK_LEVELS. */
typedef enum {
    GT_SIM_GLOBAL_OOB,
    GT_SIM_SHARED_OOB,
    GT_SIM_USE_AFTER_FREE,
    GT_SIM_SHARED_RACE,
    GT_SIM_GLOBAL_RACE,
    GT_SIM_BARRIER_DIVERGENCE,
    GT_SIM_UNINIT_READ,
    GT_SIM_HOST_POINTER,
    GT_SIM_MISALIGNED,
    GT_SIM_UNCHECKED_LAUNCH,
    GT_SIM_LEAK,
    GT_SIM_STREAM_RACE,
    GT_SIM_WRONG_DEVICE,
    GT_SIM_ASYNC_HAZARD,
    GT_SIM_INTEGER_OVERFLOW,
    GT_SIM_BAD_SHIFT,
    GT_SIM_FLOAT_OVERFLOW,
    GT_SIM_AUTOTUNE_HAZARD,
    GT_SIM_CHECKS
} gt_sim_check;
typedef enum { GT_SIM_OFF, GT_SIM_WARN, GT_SIM_FAIL } gt_sim_level;

void gt_sim_policy_read(void);

const char *gt_sim_check_id(gt_sim_check check);
gt_sim_level gt_sim_check_level(gt_sim_check check);
/* Whether the level is the user's choice, and not the default. */
bool gt_sim_check_is_chosen(gt_sim_check check);
bool gt_sim_is_accepted(gt_sim_check check, gt_sim_place place);
