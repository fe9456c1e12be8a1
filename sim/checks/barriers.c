/* barrier-divergence: a block's threads wait at different barriers, one that has passed a barrier
 * runs off the end of the kernel while others wait at the next, two sets of warps share a named
 * barrier, or a warp function's mask does not name the lanes that call it. */
#include "barriers.h"

#include "attempt.h"
#include "blocks.h"
#include "describe.h"
#include "lanes.h"
#include "runtime/debugger.h"

#include <stdio.h>
#include <string.h>

#define BLOCK_HINT                                                                                 \
    "every thread of the block must reach the same barrier: move it out of the condition"

/* A compiler may copy a barrier, and different paths may lead to one in a function. */
static bool are_one_barrier(const gt_sim_lanes *first, const gt_sim_lanes *second)
{
    if (first->site == second->site && first->stack == second->stack)
        return true;
    const gt_sim_location *a =
        gt_sim_frames_in_users_code(gt_sim_frames_of(first->site, first->stack)).at;
    const gt_sim_location *b =
        gt_sim_frames_in_users_code(gt_sim_frames_of(second->site, second->stack)).at;
    return !a || !b ||
           (a->line == b->line && a->column == b->column && strcmp(a->file, b->file) == 0);
}

static void report_mismatch(const gt_sim_lanes *first, const gt_sim_lanes *lanes)
{
    if (!gt_sim_may_report(GT_SIM_BARRIER_DIVERGENCE))
        return;
    gt_sim_place other = gt_sim_lanes_place(first);
    gt_sim_finding *finding =
        gt_sim_finding_open(GT_SIM_BARRIER_DIVERGENCE, gt_sim_lanes_place(lanes), other);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "the threads of a block wait at different barriers");
    gt_sim_finding_add_lane(finding, lanes, gt_sim_first_lane(lanes->mask));
    char what[sizeof(gt_sim_name) + 16];
    snprintf(what, sizeof what, "while %s waits",
             gt_sim_thread_name(gt_sim_lane_rank(first, gt_sim_first_lane(first->mask))).text);
    gt_sim_finding_point(finding, what, other);
    gt_sim_finding_close(finding, BLOCK_HINT);
}

static void report_skipper(const gt_sim_checked_block *block)
{
    const gt_sim_lanes *first = &block->first_arrival;
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_BARRIER_DIVERGENCE, first);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "only some threads of a block reach this barrier");
    gt_sim_finding_add_lane(finding, first, gt_sim_first_lane(first->mask));
    gt_sim_finding_say(finding, "%s passed an earlier barrier, and then skipped this one",
                       gt_sim_thread_name((unsigned)block->skipper).text);
    gt_sim_finding_close(finding, BLOCK_HINT);
}

void gt_sim_barriers_report_shared_number(const gt_sim_lanes *second, const gt_sim_lanes *first,
                                          unsigned number)
{
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_BARRIER_DIVERGENCE, second);
    if (!finding)
        return;
    gt_sim_finding_say(finding,
                       "two sets of warps use barrier %u, and nothing keeps their arrivals apart",
                       number);
    gt_sim_finding_add_lane(finding, second, gt_sim_first_lane(second->mask));
    char what[sizeof(gt_sim_name) + 32];
    snprintf(what, sizeof what, "of the other set, %s arrives",
             gt_sim_thread_name(gt_sim_lane_rank(first, gt_sim_first_lane(first->mask))).text);
    gt_sim_finding_point(finding, what, gt_sim_lanes_place(first));
    gt_sim_finding_close(finding, "give each set a barrier of its own, or count all their threads");
}

void gt_sim_emit_barrier_arrival(const gt_sim_lanes *lanes)
{
    gt_sim_checked_block *block = lanes->block;
    /* Triton's specialised warps meet at different instructions, by its compiler's design. */
    if (gt_sim_checking.launch->has_unseen_code || gt_sim_kernel_is_triton())
        return;
    if (!block->first_arrival.mask) {
        block->first_arrival = *lanes;
        if (block->skipper >= 0)
            report_skipper(block);
    } else if (!are_one_barrier(&block->first_arrival, lanes)) {
        report_mismatch(&block->first_arrival, lanes);
    }
}

void gt_sim_emit_exit(const gt_sim_lanes *lanes, uint32_t returned)
{
    gt_sim_checked_block *block = lanes->block;
    uint32_t fell_off = lanes->mask & ~returned;
    block->warps[lanes->warp].exited |= lanes->mask;
    block->warps[lanes->warp].fell_off |= fell_off;
    if (!fell_off || block->barrier == block->start || block->skipper >= 0)
        return;
    block->skipper = (int)gt_sim_lane_rank(lanes, gt_sim_first_lane(fell_off));
    if (!block->first_arrival.mask)
        return;
    /* This thread has left the kernel, so a debugger stops in the first that leaves the barrier. */
    gt_sim_debugger_postpone(true);
    report_skipper(block);
    gt_sim_debugger_postpone(false);
}

static void report_mask(const gt_sim_lanes *lanes, unsigned lane, uint32_t mask, unsigned source)
{
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_BARRIER_DIVERGENCE, lanes);
    if (!finding)
        return;
    if (mask >> lane & 1)
        gt_sim_finding_say(finding,
                           "lane %u reads lane %u, which the mask 0x%08x names but which does not "
                           "make the call",
                           lane, source, mask);
    else
        gt_sim_finding_say(finding, "lane %u calls a warp function whose mask 0x%08x leaves it out",
                           lane, mask);
    gt_sim_finding_add_lane(finding, lanes, lane);
    gt_sim_finding_close(finding, GT_SIM_WARP_MASK_HINT);
}

/* A lane that has returned is not waited for, and code often counts on that. One that only skipped
 * the call is a mistake if its value is wanted. */
gt_sim_readers gt_sim_emit_warp_masks(const gt_sim_lanes *lanes, uint32_t met,
                                      const uint32_t *masks, const uint32_t *sources,
                                      bool follows_values)
{
    uint32_t skipped = lanes->block->warps[lanes->warp].fell_off & ~met;
    if (!sources || gt_sim_checking.launch->has_unseen_code)
        skipped = 0;
    gt_sim_readers readers = {0};
    GT_SIM_EACH_LANE(lane, lanes->mask) {
        unsigned source = sources ? sources[lane] % GT_SIM_WARP_SIZE : lane;
        bool reads_skipper = (masks[lane] & skipped) >> source & 1;
        if (!(masks[lane] >> lane & 1) || (reads_skipper && !follows_values))
            report_mask(lanes, lane, masks[lane], source);
        else if (reads_skipper)
            readers.of_skipper |= 1U << lane;
        else if (!(met >> source & 1))
            readers.of_absent |= 1U << lane;
    }
    return readers;
}

bool gt_sim_emit_warp_deadlock(const gt_sim_lanes *lanes, const char *what)
{
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_BARRIER_DIVERGENCE, lanes);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s", what);
    gt_sim_finding_add_lane(finding, lanes, gt_sim_first_lane(lanes->mask));
    return gt_sim_finding_close(finding, GT_SIM_WARP_MASK_HINT);
}
