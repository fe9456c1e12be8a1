/* Guards the simulator's tables. It is recursive, and may be taken from inside a kernel. */
#pragma once

void gt_sim_lock(void);
void gt_sim_unlock(void);
