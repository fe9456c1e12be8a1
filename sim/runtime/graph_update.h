/* The changes that an executable graph accepts. */
#pragma once

#include "graph.h"

/* Whether an instantiated node that runs `old` can be changed to run `work`. */
bool gt_sim_work_can_update(const gt_sim_work *old, const gt_sim_work *work);
/* Whether an instantiation of `old` can be updated to `graph`, and if not, why. */
cudaGraphExecUpdateResultInfo gt_sim_graph_check_update(cudaGraph_t old, cudaGraph_t graph);
