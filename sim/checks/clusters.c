#include "clusters.h"

#include "attempt.h"
#include "describe.h"
#include "lanes.h"
#include "order.h"

/* The last remote access by one warp. */
typedef struct {
    gt_sim_lanes by;
    uint64_t record;
    const gt_sim_checked_block *target;
} visit;

static void describe(gt_sim_finding *finding, const gt_sim_lanes *by,
                     const gt_sim_checked_block *target, const char *when)
{
    gt_sim_finding_say(finding, "this uses the shared memory of another block, which %s", when);
    gt_sim_finding_add_lane(finding, by, gt_sim_first_lane(by->mask));
    gt_sim_finding_say(finding, "the other: %s", gt_sim_block_name(target->number).text);
}

static void report(const gt_sim_lanes *by, const gt_sim_checked_block *target, const char *when)
{
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_USE_AFTER_FREE, by);
    if (!finding)
        return;
    describe(finding, by, target, when);
    gt_sim_finding_close(finding, "synchronise the cluster before any of its blocks exits");
}

/* A flag or a grid's barrier may tell a block that the other has started, too. */
static void check_started(const gt_sim_lanes *by, const gt_sim_checked_block *target)
{
    if (target->leader->has_cluster_met || by->block->has_polled ||
        gt_sim_grid_floor > target->start || !gt_sim_may_report(GT_SIM_USE_AFTER_FREE))
        return;
    gt_sim_finding *finding =
        gt_sim_finding_open_minor(GT_SIM_USE_AFTER_FREE, gt_sim_lanes_place(by), (gt_sim_place){0});
    if (!finding)
        return;
    describe(finding, by, target, "may not have started");
    gt_sim_finding_close(finding, "synchronise the cluster first");
}

void gt_sim_clusters_see_remote(const gt_sim_access *access)
{
    const gt_sim_lanes *by = &access->by;
    gt_sim_checked_block *target = access->target;
    if (target->has_ended) {
        report(by, target, "has exited");
        return;
    }
    check_started(by, target);
    visit *last = gt_sim_table_ensure(&target->visitors, by->block->number, by->warp, sizeof *last);
    *last = (visit){*by, by->block->now | (uint64_t)gt_sim_lane_rank(by, 0) << GT_SIM_RANK_SHIFT,
                    target};
    by->block->is_now_used = true;
}

static void check_visit(void *value)
{
    const visit *last = value;
    if (!gt_sim_order_is_before_end(last->record, last->target))
        report(&last->by, last->target, "may have exited by then");
}

void gt_sim_clusters_end_block(gt_sim_checked_block *block)
{
    gt_sim_table_clear(&block->visitors, check_visit);
}
