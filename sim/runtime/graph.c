#include "graph.h"

#include "core/report.h"
#include "handles.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static gt_sim_handle_kind graph_kind = {.size = sizeof(struct CUgraph_st)};
static gt_sim_handle_kind node_kind = {.size = sizeof(struct CUgraphNode_st)};

static void append(gt_sim_nodes *nodes, cudaGraphNode_t node)
{
    nodes->items = gt_sim_realloc(nodes->items, (nodes->count + 1) * sizeof *nodes->items);
    nodes->items[nodes->count++] = node;
}

static size_t index_of(const gt_sim_nodes *nodes, cudaGraphNode_t node)
{
    size_t i = 0;
    while (i < nodes->count && nodes->items[i] != node)
        i++;
    return i;
}

bool gt_sim_nodes_add(gt_sim_nodes *nodes, cudaGraphNode_t node)
{
    if (index_of(nodes, node) < nodes->count)
        return false;
    append(nodes, node);
    return true;
}

bool gt_sim_nodes_remove(gt_sim_nodes *nodes, cudaGraphNode_t node)
{
    size_t i = index_of(nodes, node);
    if (i == nodes->count)
        return false;
    nodes->count--;
    memmove(nodes->items + i, nodes->items + i + 1, (nodes->count - i) * sizeof *nodes->items);
    return true;
}

void gt_sim_nodes_add_all(gt_sim_nodes *nodes, gt_sim_nodes more)
{
    for (size_t i = 0; i < more.count; i++)
        gt_sim_nodes_add(nodes, more.items[i]);
}

void gt_sim_nodes_clear(gt_sim_nodes *nodes)
{
    free(nodes->items);
    *nodes = (gt_sim_nodes){0};
}

cudaGraph_t gt_sim_graph_open(void)
{
    static _Atomic uint64_t last_id;
    cudaGraph_t graph = gt_sim_handle_open(&graph_kind);
    graph->id = ++last_id;
    return graph;
}

int gt_sim_graph_node_types(cudaGraph_t graph)
{
    int types = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        types |= 1 << node->type;
        for (unsigned j = 0; j < node->child_count; j++)
            types |= gt_sim_graph_node_types(node->children[j]);
    }
    return types;
}

bool gt_sim_graph_is_open(cudaGraph_t graph)
{
    return gt_sim_handle_is_open(&graph_kind, graph);
}

bool gt_sim_node_is_open(cudaGraphNode_t node)
{
    return gt_sim_handle_is_open(&node_kind, node);
}

bool gt_sim_graph_holds(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!nodes || !gt_sim_node_is_open(nodes[i]) || nodes[i]->graph != graph)
            return false;
    }
    return gt_sim_graph_is_open(graph);
}

void gt_sim_node_add_child(cudaGraphNode_t node, cudaGraph_t child)
{
    node->children =
        gt_sim_realloc(node->children, (node->child_count + 1) * sizeof *node->children);
    node->children[node->child_count++] = child;
    child->is_child = true;
}

cudaGraphNode_t gt_sim_graph_add(cudaGraph_t graph, enum cudaGraphNodeType type,
                                 const gt_sim_work *work, gt_sim_nodes after)
{
    static _Atomic uint64_t last_id;
    cudaGraphNode_t node = gt_sim_handle_open(&node_kind);
    node->graph = graph;
    node->position = graph->nodes.count;
    node->id = ++last_id;
    node->type = type;
    node->work = gt_sim_work_copy(work);
    gt_sim_nodes_add_all(&node->after, after);
    append(&graph->nodes, node);
    return node;
}

cudaGraph_t gt_sim_graph_clone(cudaGraph_t graph)
{
    cudaGraph_t clone = gt_sim_graph_open();
    clone->objects = gt_sim_objects_copy(graph->objects);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        cudaGraphNode_t copy = gt_sim_graph_add(clone, node->type, &node->work, node->after);
        copy->original_id = node->id;
        copy->condition = node->condition;
        copy->condition_type = node->condition_type;
        copy->event = node->event;
        if (node->attributes)
            copy->attributes = gt_sim_duplicate(node->attributes, sizeof *node->attributes);
        for (unsigned j = 0; j < node->child_count; j++)
            gt_sim_node_add_child(copy, gt_sim_graph_clone(node->children[j]));
    }
    for (size_t i = 0; i < clone->nodes.count; i++) {
        gt_sim_nodes *after = &clone->nodes.items[i]->after;
        for (size_t j = 0; j < after->count; j++)
            after->items[j] = clone->nodes.items[after->items[j]->position];
    }
    return clone;
}

cudaGraphNode_t gt_sim_graph_find_clone(cudaGraph_t clone, cudaGraphNode_t original)
{
    for (size_t i = 0; gt_sim_node_is_open(original) && i < clone->nodes.count; i++) {
        if (clone->nodes.items[i]->original_id == original->id)
            return clone->nodes.items[i];
    }
    return NULL;
}

static void close_node(cudaGraphNode_t node)
{
    for (unsigned i = 0; i < node->child_count; i++)
        gt_sim_graph_close(node->children[i]);
    free(node->children);
    free(node->attributes);
    free(node->arguments);
    gt_sim_work_close(&node->work);
    gt_sim_nodes_clear(&node->after);
    gt_sim_handle_close(&node_kind, node);
}

void gt_sim_graph_remove(cudaGraphNode_t node)
{
    gt_sim_nodes *nodes = &node->graph->nodes;
    gt_sim_nodes_remove(nodes, node);
    for (size_t i = 0; i < nodes->count; i++) {
        nodes->items[i]->position = i;
        gt_sim_nodes_remove(&nodes->items[i]->after, node);
    }
    close_node(node);
}

void gt_sim_graph_close(cudaGraph_t graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++)
        close_node(graph->nodes.items[i]);
    gt_sim_nodes_clear(&graph->nodes);
    gt_sim_objects_drop_all(&graph->objects);
    gt_sim_handle_close(&graph_kind, graph);
}

typedef enum { UNSEEN, IN_PROGRESS, LISTED } mark;

static bool list_node(cudaGraphNode_t node, mark *marks, gt_sim_nodes *sorted)
{
    if (marks[node->position] != UNSEEN)
        return marks[node->position] == LISTED;
    marks[node->position] = IN_PROGRESS;
    for (size_t i = 0; i < node->after.count; i++) {
        if (!list_node(node->after.items[i], marks, sorted))
            return false;
    }
    marks[node->position] = LISTED;
    append(sorted, node);
    return true;
}

bool gt_sim_graph_sort(cudaGraph_t graph, gt_sim_nodes *sorted)
{
    mark *marks = gt_sim_alloc(graph->nodes.count * sizeof *marks);
    bool acyclic = true;
    for (size_t i = 0; acyclic && i < graph->nodes.count; i++)
        acyclic = list_node(graph->nodes.items[i], marks, sorted);
    free(marks);
    return acyclic;
}

bool gt_sim_graph_has_cycle(cudaGraph_t graph)
{
    gt_sim_nodes sorted = {0};
    bool has_cycle = !gt_sim_graph_sort(graph, &sorted);
    for (size_t i = 0; i < sorted.count; i++) {
        for (unsigned j = 0; !has_cycle && j < sorted.items[i]->child_count; j++)
            has_cycle = gt_sim_graph_has_cycle(sorted.items[i]->children[j]);
    }
    gt_sim_nodes_clear(&sorted);
    return has_cycle;
}
