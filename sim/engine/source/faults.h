/* The ways in which a GPU thread stops its grid: a signal, an assertion, a trap, or something that
 * the simulator lacks. */
#pragma once

#include "gputest/abi.h"

/* From now on a fault inside a kernel stops the grid, not the process. */
void gt_sim_faults_catch(void);
