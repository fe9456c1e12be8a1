/* Finds out whether a load's value is only copied. No hook sees a register, so a forked child runs
 * the thread on for a little with a marker in place of the value, and looks for the marker in what
 * it stores. The program itself never sees the marker. */
#pragma once

#include "announce.h"

/* True in such a child. */
GT_SIM_HIDDEN extern bool gt_sim_trial_is_running;

/* Returns the key of the site that stores what `access` loads, or 0 if none does. It also returns
 * in each child, whose thread must then go on. */
uintptr_t gt_sim_trial_find_copy(const gt_sim_hook_access *access);

/* In a child, these take the place of the events. */
void gt_sim_trial_see_access(const gt_sim_hook_access *access);
_Noreturn void gt_sim_trial_end(void);
