/* A system thread's share of a grid. */
#pragma once

#include "state.h"

/* Runs blocks of `data`, a gt_ptx_run, until none is left, or the run has stopped. */
void gt_ptx_worker_run(void *data);
/* The calling thread's, while it runs device code; or else NULL. */
gt_ptx_worker *gt_ptx_running_worker(void);
