/* An index outside an array whose size the compiler knows, which is the only guard that local
 * arrays have. The compiler does not say where the array is. So the event waits for the rest of its
 * line: if that uses shared memory or strays from a region, the access itself says more. */
#pragma once

#include "announce.h"

void gt_sim_indices_see_access(const gt_sim_hook_access *access);
/* Returns true if a bad index has explained the stray access. */
bool gt_sim_indices_see_stray(const gt_sim_hook_access *access);
/* The running thread is about to wait or end. */
void gt_sim_indices_settle(void);
