/* Graphs as data: nodes that each own a piece of work, and the order among them. */
#pragma once

#include "work.h"

/* A set of nodes, in the order in which they were added. A zeroed one is empty. */
typedef struct {
    cudaGraphNode_t *items;
    size_t count;
} gt_sim_nodes;

/* These return false if they changed nothing. */
bool gt_sim_nodes_add(gt_sim_nodes *nodes, cudaGraphNode_t node);
bool gt_sim_nodes_remove(gt_sim_nodes *nodes, cudaGraphNode_t node);
void gt_sim_nodes_add_all(gt_sim_nodes *nodes, gt_sim_nodes more);
void gt_sim_nodes_clear(gt_sim_nodes *nodes);

struct CUgraphNode_st {
    cudaGraph_t graph;
    size_t position;          /* in graph->nodes */
    uint64_t id, original_id; /* the latter is of the node that it was cloned from */
    enum cudaGraphNodeType type;
    gt_sim_nodes after;
    gt_sim_work work;
    cudaGraph_t child; /* owned */
    bool disabled;
};

struct CUgraph_st {
    gt_sim_nodes nodes;
};

cudaGraph_t gt_sim_graph_open(void);
cudaGraph_t gt_sim_graph_clone(cudaGraph_t graph);
void gt_sim_graph_close(cudaGraph_t graph);
bool gt_sim_graph_is_open(cudaGraph_t graph);
bool gt_sim_node_is_open(cudaGraphNode_t node);

/* The node gets a copy of `work`. */
cudaGraphNode_t gt_sim_graph_add(cudaGraph_t graph, enum cudaGraphNodeType type,
                                 const gt_sim_work *work, gt_sim_nodes after);
void gt_sim_graph_remove(cudaGraphNode_t node);
/* The clone of `original` in `clone`, or NULL. */
cudaGraphNode_t gt_sim_graph_find_clone(cudaGraph_t clone, cudaGraphNode_t original);

/* Lists the nodes, a child's in its place, so that each follows all that it depends on. Returns
 * false if they form a cycle. */
bool gt_sim_graph_sort(cudaGraph_t graph, gt_sim_nodes *sorted);
