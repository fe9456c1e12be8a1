/* Registers what rewritten code announces with the runtime, and is the engine of its kernels. */
#pragma once

#include "runtime/engine.h"

/* Runs each of this engine's grids. The first checked module replaces it, so that a program
 * without one links no checker. */
extern void (*gt_sim_source_run)(const gt_sim_grid *grid, gt_sim_outcome *outcome);
