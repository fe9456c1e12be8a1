/* A system thread's part in running grids: it claims blocks and runs them one after another, or
 * in turns if they wait for each other. */
#pragma once

#include "run.h"

/* `run` is a gt_sim_run. Returns when no block is left to claim and its own have ended, or the run
 * is stopped. */
void gt_sim_worker_run(void *data);
