/* Runs one launch, with its blocks spread over the cores. */
#pragma once

#include "run.h"

void gt_sim_grid_run(const gt_sim_grid *grid, const gt_sim_run_hooks *hooks,
                     gt_sim_outcome *outcome);
