/* unchecked-launch: a launch failed, and the case ended without reading the error. */
#pragma once

#include "runtime/engine.h"

void gt_sim_launch_errors_add(const gt_sim_grid *grid, cudaError_t error);
/* The program has read the error. */
void gt_sim_launch_errors_clear(void);
void gt_sim_launch_errors_report(void);
