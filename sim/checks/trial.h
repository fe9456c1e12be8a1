/* Finds out whether a load's value is only copied. No hook sees a register, so a copy of the
 * process runs the thread on for a little with a mark in place of the value, and looks for the mark
 * in what it stores. The program itself never sees the mark. */
#pragma once

#include "checker.h"

/* True in such a copy. */
GT_SIM_HIDDEN extern bool gt_sim_trial_is_running;

/* Returns the key of the site that stores what `access` loads, or 0 if none does. It also returns
 * in each copy, whose thread must then go on. */
uintptr_t gt_sim_trial_find_copy(const gt_sim_access *access);

/* In a copy, these take the place of the checks. */
void gt_sim_trial_see_access(const gt_sim_access *access);
_Noreturn void gt_sim_trial_end(void);
