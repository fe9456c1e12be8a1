/* Graphs as data: nodes that each own their work, and the dependencies among them. */
#pragma once

#include "user_objects.h"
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

/* The value behind a cudaGraphConditionalHandle. */
typedef struct {
    unsigned value, initial;
    bool resets; /* to `initial`, at each launch */
    bool has_node;
} gt_sim_condition;

enum { GT_SIM_NODE_ATTRIBUTES = cudaLaunchAttributeNvlinkUtilCentricScheduling + 1 };

typedef struct {
    cudaKernelNodeAttrValue values[GT_SIM_NODE_ATTRIBUTES];
} gt_sim_node_attributes;

struct CUgraphNode_st {
    cudaGraph_t graph;
    size_t position;          /* in graph->nodes */
    uint64_t id, original_id; /* `original_id` is the id of the node that it was cloned from */
    enum cudaGraphNodeType type;
    gt_sim_nodes after; /* its dependencies */
    gt_sim_work work;
    cudaGraph_t *children; /* owned: a child graph, or the bodies of a conditional node */
    unsigned child_count;
    gt_sim_condition *condition;
    enum cudaGraphConditionalNodeType condition_type;
    cudaEvent_t event; /* of an event wait node */
    bool disabled;
    /* These two are owned, and NULL until the program sets or asks for them. */
    gt_sim_node_attributes *attributes;
    void **arguments; /* a kernel's, which point into `work` */
};

struct CUgraph_st {
    gt_sim_nodes nodes;
    uint64_t id;
    bool is_child; /* a node owns it */
    bool is_capturing;
    gt_sim_held_objects objects;
    cudaGraphExec_t last_exec; /* the latest instantiation, which may have been destroyed */
};

/* Sets of node types, as bit masks. */
enum {
    GT_SIM_MEMORY_NODES = 1 << cudaGraphNodeTypeMemAlloc | 1 << cudaGraphNodeTypeMemFree,
    /* A graph with one of these cannot be cloned, and has one instantiation at a time. */
    GT_SIM_UNCLONABLE_NODES = GT_SIM_MEMORY_NODES | 1 << cudaGraphNodeTypeConditional,
    GT_SIM_DEVICE_WORK_NODES =
        1 << cudaGraphNodeTypeKernel | 1 << cudaGraphNodeTypeMemcpy | 1 << cudaGraphNodeTypeMemset,
};

/* The set of node types in a graph and its children. */
int gt_sim_graph_node_types(cudaGraph_t graph);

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
/* The node takes ownership of `child`. */
void gt_sim_node_add_child(cudaGraphNode_t node, cudaGraph_t child);
void gt_sim_graph_remove(cudaGraphNode_t node);
/* The clone of `original` in `clone`, or NULL. */
cudaGraphNode_t gt_sim_graph_find_clone(cudaGraph_t clone, cudaGraphNode_t original);

/* Sorts the graph's own nodes topologically. Returns false if they form a cycle. */
bool gt_sim_graph_sort(cudaGraph_t graph, gt_sim_nodes *sorted);
/* Also looks in its children. */
bool gt_sim_graph_has_cycle(cudaGraph_t graph);
