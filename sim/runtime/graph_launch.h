/* Submits the nodes of a graph, each after those that it depends on and no others. */
#pragma once

#include "graph.h"
#include "stream_order.h"

/* The launches of one executable graph follow each other. `last_launch` is the end of the one
 * before, and becomes the end of this one. The host waits at each conditional node. */
void gt_sim_graph_launch(cudaGraph_t graph, gt_sim_stream_order *stream,
                         gt_sim_vclock *last_launch);
