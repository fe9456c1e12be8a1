#include "warp.h"

#include "protocol/causes.h"

#include <stdio.h>

#define EACH_LANE(lane, lanes)                                                                     \
    for (unsigned rest_##lane = (lanes), lane;                                                     \
         rest_##lane && (lane = (unsigned)__builtin_ctz(rest_##lane), true);                       \
         rest_##lane &= rest_##lane - 1)

/* The lanes of a warp that have not exited, counting those that have yet to start. */
static unsigned live_lanes(const gt_sim_block *block, unsigned warp)
{
    unsigned first = warp * GT_SIM_WARP_SIZE, live = block->warps[warp].alive;
    if (block->started >= first + GT_SIM_WARP_SIZE)
        return live;
    return live | (gt_sim_block_lanes(block, first) & ~0U << (block->started - first));
}

static uint64_t combine(gt_sim_warp_op op, uint64_t a, uint64_t b)
{
    switch (op) {
    case GT_SIM_WARP_ADD:
        return a + b;
    case GT_SIM_WARP_MIN:
        return (int64_t)a < (int64_t)b ? a : b;
    case GT_SIM_WARP_MAX:
        return (int64_t)a > (int64_t)b ? a : b;
    case GT_SIM_WARP_AND:
        return a & b;
    case GT_SIM_WARP_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

static unsigned lanes_with(const gt_sim_thread *lanes, unsigned group, uint64_t value)
{
    unsigned equal = 0;
    EACH_LANE(lane, group)
    equal |= (unsigned)(lanes[lane].value == value) << lane;
    return equal;
}

/* The result of a function that gives all its lanes the same. */
static uint64_t common_result(const gt_sim_thread *lanes, unsigned group)
{
    const gt_sim_thread *first = &lanes[__builtin_ctz(group)];
    if (first->op == GT_SIM_WARP_BALLOT)
        return group & ~lanes_with(lanes, group, 0);
    if (first->op == GT_SIM_WARP_SYNC || first->op == GT_SIM_WARP_CONVERGE)
        return group;
    uint64_t result = first->value;
    EACH_LANE(lane, group & (group - 1))
    result = combine(first->op, result, lanes[lane].value);
    return result;
}

static void work_out(const gt_sim_thread *lanes, unsigned group, uint64_t *results)
{
    gt_sim_warp_op op = lanes[__builtin_ctz(group)].op;
    if (op == GT_SIM_WARP_SHUFFLE) {
        /* CUDA leaves the value of an absent lane undefined; GPUs tend to give 0. */
        EACH_LANE(lane, group)
        results[lane] = group >> lanes[lane].source & 1 ? lanes[lanes[lane].source].value : 0;
    } else if (op == GT_SIM_WARP_MATCH) {
        EACH_LANE(lane, group)
        results[lane] = lanes_with(lanes, group, lanes[lane].value);
    } else {
        uint64_t result = common_result(lanes, group);
        EACH_LANE(lane, group)
        results[lane] = result;
    }
}

/* The lanes go to the front of the queue, so a warp runs on while its stacks are cached. */
static void complete(gt_sim_block *block, unsigned warp, unsigned group)
{
    gt_sim_thread *lanes = &block->threads[warp * GT_SIM_WARP_SIZE];
    gt_sim_thread *rest = block->ready, **link = &block->ready;
    uint64_t results[GT_SIM_WARP_SIZE];
    work_out(lanes, group, results);
    EACH_LANE(lane, group)
    {
        lanes[lane].value = results[lane];
        *link = &lanes[lane];
        link = &lanes[lane].next;
    }
    *link = rest;
    gt_sim_self.steps += (unsigned)__builtin_popcount(group);
    block->warps[warp].waiting &= ~group;
    if (!block->warps[warp].waiting)
        block->waiting_warps &= ~(1U << warp);
}

bool gt_sim_warp_try_to_complete(gt_sim_block *block, const gt_sim_thread *self)
{
    unsigned warp = self->rank / GT_SIM_WARP_SIZE, live = live_lanes(block, warp);
    unsigned group = self->mask & live;
    if (group & ~block->warps[warp].waiting)
        return false;
    const gt_sim_thread *lanes = &block->threads[warp * GT_SIM_WARP_SIZE];
    EACH_LANE(lane, group)
    {
        if (lanes[lane].op != self->op || (lanes[lane].mask & live) != group)
            return false;
    }
    if (self->op == GT_SIM_WARP_CONVERGE && lanes_with(lanes, group, self->value) != group)
        return false;
    complete(block, warp, group);
    return true;
}

/* Lanes on an earlier line are taken to be in a branch that the others have skipped, so they go
 * first and may catch up. */
static bool converge_earliest(gt_sim_block *block, unsigned warp)
{
    const gt_sim_thread *lanes = &block->threads[warp * GT_SIM_WARP_SIZE];
    unsigned converging = 0;
    uint64_t earliest = UINT64_MAX;
    EACH_LANE(lane, block->warps[warp].waiting)
    {
        if (lanes[lane].op != GT_SIM_WARP_CONVERGE)
            continue;
        converging |= 1U << lane;
        if (lanes[lane].value < earliest)
            earliest = lanes[lane].value;
    }
    if (converging)
        complete(block, warp, lanes_with(lanes, converging, earliest));
    return converging;
}

static bool release_warp(gt_sim_block *block, unsigned warp)
{
    EACH_LANE(lane, block->warps[warp].waiting)
    {
        if (gt_sim_warp_try_to_complete(block, &block->threads[warp * GT_SIM_WARP_SIZE + lane]))
            return true;
    }
    return converge_earliest(block, warp);
}

bool gt_sim_warps_release(gt_sim_block *block)
{
    EACH_LANE(warp, block->waiting_warps)
    {
        if (release_warp(block, warp))
            return true;
    }
    return false;
}

void gt_sim_warps_deadlock(gt_sim_block *block)
{
    unsigned warp = (unsigned)__builtin_ctz(block->waiting_warps);
    unsigned lane = (unsigned)__builtin_ctz(block->warps[warp].waiting);
    const gt_sim_thread *stuck = &block->threads[warp * GT_SIM_WARP_SIZE + lane];
    gt_sim_outcome outcome = {GT_SIM_FAULTED, cudaErrorLaunchFailure,
                              .cause = GT_CAUSE_BARRIER_DIVERGENCE};
    snprintf(outcome.what, sizeof outcome.what,
             "a warp function with mask 0x%08x waits for lanes that wait somewhere else",
             stuck->mask);
    threadIdx = stuck->index;
    gt_sim_grid_stop(&outcome);
}
