/* Which clusters of blocks a kernel can be launched in. */
#pragma once

#include "engine.h"

/* Gives a launch its `cluster`, which is what its attribute asks for, or zeros. `function` is the
 * address by which it is launched, or NULL. */
cudaError_t gt_sim_choose_cluster(gt_sim_grid *grid, const void *function);
/* What its attributes ask for, or zeros. */
dim3 gt_sim_cluster_of(const cudaLaunchConfig_t *config);
