/* The barrier and the addresses of a cluster, and the instructions that only steer the hardware. */
#include "machine/cluster.h"
#include "machine/faults.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "machine/watch.h"
#include "protocol/causes.h"
#include "table.h"

/* Warps that have ended count as having arrived. */
static void open_if_complete(gt_ptx_cluster *cluster)
{
    for (unsigned rank = 0; rank < cluster->size; rank++) {
        if (cluster->blocks[rank]->alive & ~cluster->arrived[rank])
            return;
    }
    memset(cluster->arrived, 0, sizeof cluster->arrived);
    cluster->vain_rounds = 0;
    if (cluster->blocks[0]->checked)
        gt_sim_emit_phase_end(cluster->blocks[0]->checked, GT_SIM_CLUSTER_BARRIER);
}

static void run_arrive(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_block *block = warp->block;
    if (block->cluster->arrived[block->rank] & warp->bit)
        gt_ptx_fault(
            warp, gt_ptx_first_lane(mask), cudaErrorIllegalInstruction, GT_CAUSE_BARRIER_DIVERGENCE,
            "a thread arrives at its cluster's barrier again, without having waited for it");
    block->cluster->arrived[block->rank] |= warp->bit;
    if (block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_arrive(&lanes, block->checked, GT_SIM_CLUSTER_BARRIER);
    }
    open_if_complete(block->cluster);
}

static void run_test(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_block *block = warp->block;
    open_if_complete(block->cluster);
    bool is_open = !(block->cluster->arrived[block->rank] & warp->bit);
    gt_ptx_fill(warp, in->results[0], is_open, mask);
    if (!is_open && block->cluster->vain_rounds >= GT_PTX_DEADLOCK_FOR_CLUSTER)
        gt_ptx_fault(warp, gt_ptx_first_lane(mask), cudaErrorLaunchFailure,
                     GT_CAUSE_BARRIER_DIVERGENCE,
                     "the cluster's barrier waits for threads that wait somewhere else");
    if (!is_open) {
        gt_ptx_stall(warp, mask);
    } else if (block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_wait(&lanes, block->checked, GT_SIM_CLUSTER_BARRIER);
    }
}

static void expand_arrive(gt_ptx_lowering *l)
{
    gt_ptx_take(l, WORD(GT_PTX_ALL_LANES));
    gt_ptx_emit_taken(l, GT_PTX_OP_COLLECTIVE, run_arrive, 0);
    l->b->program->is_async = true;
}

static void expand_wait(gt_ptx_lowering *l)
{
    gt_ptx_instruction *again = gt_ptx_emit(l->b, GT_PTX_OP_LABEL, 0, 0);
    gt_ptx_register *is_open = gt_ptx_new_register(l->b, GT_PTX_PREDICATE);
    gt_ptx_emit_small(l, run_test, is_open, NULL);
    gt_ptx_branch(l->b, is_open, true, again);
    l->b->program->is_async = true;
}

static void run_map(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane,
                   gt_ptx_map_to_rank(warp, lane, gt_ptx_get(warp, in->sources[0], lane),
                                      gt_ptx_source(warp, in, 1)->u32[lane]));
}

static void run_rank(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint32_t offset;
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_result(warp, in, 0)->u32[lane] =
            gt_ptx_owner_of(warp, gt_ptx_get(warp, in->sources[0], lane), &offset)->rank;
}

static void run_proxy_fence(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (warp->block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_proxy_fence(&lanes);
    }
}

static void run_grid_wait(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (warp->block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_grid_wait(&lanes);
    }
}

static void expand_register_count(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 1);
    if (gt_ptx_immediate(l, l->statement->operands, "number of registers", 24, 256) % 8)
        gt_ptx_malformed(l, "needs a multiple of 8");
}

const gt_ptx_form gt_ptx_cluster_forms[] = {
    {"barrier", "cluster arrive release|relaxed? aligned?", ":", .expand = expand_arrive},
    {"barrier", "cluster wait acquire? aligned?", ":", .expand = expand_wait},
    {"mapa", "shared::cluster? u32|u64", "t:tu", .run = run_map, .traits = GT_PTX_NO_EFFECT},
    {"getctarank", "shared::cluster? u32|u64", "u:t", .run = run_rank, .traits = GT_PTX_NO_EFFECT},

    /* Here registers are not scarce, a grid starts only once the one before it has ended, and all
     * instructions see memory alike. So only the checkers hear of any of these. */
    {"setmaxnreg", "inc|dec sync aligned u32", .expand = expand_register_count},
    {"griddepcontrol", "launch_dependents", .operands = ":"},
    {"griddepcontrol", "wait", ":", .run = run_grid_wait},
    {"gt", "grid_wait", ":", .run = run_grid_wait}, /* the same, for any target */
    {"fence", "mbarrier_init release cluster", .operands = ":"},
    {"fence", "proxy alias|async global|shared::cta|shared::cluster?", ":", .run = run_proxy_fence},
    {"fence", "proxy async::generic acquire|release sync_restrict::* cluster", ":",
     .run = run_proxy_fence},
    {"fence", "proxy tensormap::generic acquire|release " GT_PTX_SCOPES, .operands = ":a?u?"},
    {"membar", "proxy alias|async global|shared::cta|shared::cluster?", ":",
     .run = run_proxy_fence},
    {0},
};
