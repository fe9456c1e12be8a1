/* Accesses that lie within no live region. Kernels run natively here, so many of those are to
 * their own constants, tables and heap, and only the rest are sent to the checkers. */
#pragma once

#include "announce.h"

void gt_sim_strays_see(gt_sim_hook_access *access);
/* A fault that follows a stray access gets that access's line. */
void gt_sim_strays_place_fault(gt_sim_outcome *outcome);
void gt_sim_strays_end_launch(void);
