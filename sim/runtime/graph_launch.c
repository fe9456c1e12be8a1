#include "graph_launch.h"

#include "core/report.h"
#include "events.h"
#include "graph_memory.h"

#include <stdlib.h>

typedef struct {
    const gt_sim_stream_order *stream;
    const gt_sim_origin *origin;
} graph_launch;

/* A node's clock is kept only until its dependents have taken it. */
typedef struct {
    gt_sim_vclock end;
    size_t dependents;
} node_state;

static void submit_graph(const graph_launch *launch, cudaGraph_t graph, gt_sim_vclock *clock);

static void join(gt_sim_vclock *clock, const gt_sim_vclock *other)
{
    gt_sim_lock();
    gt_sim_vclock_join(clock, other);
    gt_sim_unlock();
}

static unsigned value_after(const gt_sim_vclock *clock, const gt_sim_condition *condition)
{
    gt_sim_queue_finish(clock);
    return condition->value;
}

static void submit_conditional(const graph_launch *launch, cudaGraphNode_t node,
                               gt_sim_vclock *clock)
{
    unsigned value = value_after(clock, node->condition);
    unsigned chosen = node->condition_type == cudaGraphCondTypeSwitch ? value : !value;
    if (chosen >= node->child_count)
        return;
    do
        submit_graph(launch, node->children[chosen], clock);
    while (node->condition_type == cudaGraphCondTypeWhile && value_after(clock, node->condition) &&
           !gt_sim_sticky_error());
}

/* In these, `clock` is what comes before on entry, and includes the node or graph on return. */

static void submit_node(const graph_launch *launch, cudaGraphNode_t node, gt_sim_vclock *clock)
{
    if (node->condition)
        submit_conditional(launch, node, clock);
    else if (node->type == cudaGraphNodeTypeGraph)
        submit_graph(launch, node->children[0], clock);
    else if (node->type == cudaGraphNodeTypeWaitEvent)
        gt_sim_event_wait_node(node->event, clock);
    else if (!node->disabled && node->work.kind != GT_SIM_NO_WORK)
        gt_sim_stream_order_submit_node(launch->stream, launch->origin, clock, &node->work);

    if (node->type == cudaGraphNodeTypeEventRecord)
        gt_sim_event_record_node(*(const cudaEvent_t *)node->work.call.data, clock);
    else if (1 << node->type & GT_SIM_MEMORY_NODES)
        gt_sim_graph_memory_launch(node);
}

static node_state *count_dependents(cudaGraph_t graph)
{
    node_state *states = gt_sim_alloc(graph->nodes.count * sizeof *states);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        gt_sim_nodes after = graph->nodes.items[i]->after;
        for (size_t j = 0; j < after.count; j++)
            states[after.items[j]->position].dependents++;
    }
    return states;
}

static void take_dependencies(cudaGraphNode_t node, node_state *states)
{
    for (size_t i = 0; i < node->after.count; i++) {
        node_state *dependency = &states[node->after.items[i]->position];
        join(&states[node->position].end, &dependency->end);
        if (!--dependency->dependents)
            gt_sim_vclock_clear(&dependency->end);
    }
}

static void submit_graph(const graph_launch *launch, cudaGraph_t graph, gt_sim_vclock *clock)
{
    gt_sim_nodes sorted = {0};
    gt_sim_vclock start = {0};
    node_state *states = count_dependents(graph);
    gt_sim_graph_sort(graph, &sorted);
    join(&start, clock);
    for (size_t i = 0; i < sorted.count; i++) {
        cudaGraphNode_t node = sorted.items[i];
        node_state *state = &states[node->position];
        if (!node->after.count)
            join(&state->end, &start);
        take_dependencies(node, states);
        submit_node(launch, node, &state->end);
        if (!state->dependents) {
            join(clock, &state->end);
            gt_sim_vclock_clear(&state->end);
        }
    }
    gt_sim_vclock_clear(&start);
    gt_sim_nodes_clear(&sorted);
    free(states);
}

static void reset_conditions(cudaGraph_t graph, const gt_sim_vclock *last_launch)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        cudaGraphNode_t node = graph->nodes.items[i];
        if (node->condition && node->condition->resets) {
            gt_sim_queue_finish(last_launch);
            node->condition->value = node->condition->initial;
        }
        for (unsigned j = 0; j < node->child_count; j++)
            reset_conditions(node->children[j], last_launch);
    }
}

void gt_sim_graph_launch(cudaGraph_t graph, gt_sim_stream_order *stream, gt_sim_vclock *last_launch)
{
    reset_conditions(graph, last_launch);
    gt_sim_stream_order_wait(stream, last_launch);
    gt_sim_stream_order_record(stream, last_launch);
    const gt_sim_origin *origin = gt_sim_work_checks ? gt_sim_work_checks->graph_launch() : NULL;
    submit_graph(&(graph_launch){stream, origin}, graph, last_launch);
    gt_sim_stream_order_wait(stream, last_launch);
}
