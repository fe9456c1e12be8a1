/* The system threads that help with a grid. They start when first needed, so a program that forks
 * before its first large launch has none to lose. */
#pragma once

#include "run.h"

/* Works on `run` in this thread and up to `helpers` others, and returns when all have finished. */
void gt_sim_pool_run(gt_sim_run *run, int helpers);
