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

/* What a kernel sets to steer a conditional node. */
typedef struct {
    unsigned value, initial;
    bool resets; /* to `initial`, at each launch */
} gt_sim_condition;

struct CUgraphNode_st {
    cudaGraph_t graph;
    size_t position;          /* in graph->nodes */
    uint64_t id, original_id; /* the latter is of the node that it was cloned from */
    enum cudaGraphNodeType type;
    gt_sim_nodes after;
    gt_sim_work work;
    cudaGraph_t *children; /* owned: a child graph, or the bodies of a conditional node */
    unsigned child_count;
    gt_sim_condition *condition;
    bool repeats, selects; /* a while, a switch, or else an if */
    cudaEvent_t event;     /* that it waits for */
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
/* Whether the graph is open, and the nodes are its own. */
bool gt_sim_graph_holds(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count);

/* The node gets a copy of `work`. */
cudaGraphNode_t gt_sim_graph_add(cudaGraph_t graph, enum cudaGraphNodeType type,
                                 const gt_sim_work *work, gt_sim_nodes after);
/* The node takes `child` over. */
void gt_sim_node_add_child(cudaGraphNode_t node, cudaGraph_t child);
void gt_sim_graph_remove(cudaGraphNode_t node);
/* The clone of `original` in `clone`, or NULL. */
cudaGraphNode_t gt_sim_graph_find_clone(cudaGraph_t clone, cudaGraphNode_t original);

/* Lists the nodes, a child graph's in its place, so that each follows all that it depends on.
 * Returns false if they, or those of a conditional node's body, form a cycle. */
bool gt_sim_graph_sort(cudaGraph_t graph, gt_sim_nodes *sorted);
