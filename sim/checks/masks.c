/* barrier-divergence within a warp: a mask that does not name the lanes which make the call. */
#include "checker.h"

#include <string.h>

#define HINT                                                                                       \
    "the mask must name just the lanes that make the call: take it from __ballot_sync before the " \
    "branch, or have all lanes call"

static gt_sim_finding *open_at(gt_sim_waiter waiter)
{
    return gt_sim_finding_open(GT_SIM_BARRIER_DIVERGENCE, gt_sim_waiter_place(waiter, NULL),
                               (gt_sim_place){0});
}

/* A lane that has returned is not waited for, and code often counts on that. One that only skipped
 * the call is a mistake if its value is wanted. */
void gt_sim_masks_see_call(gt_sim_waiter waiter, unsigned mask, unsigned source)
{
    const gt_sim_checked_lanes *lanes = &gt_sim_now.thread->block->warps[waiter.rank / 32];
    unsigned lane = waiter.rank % 32;
    bool is_left_out = !(mask >> lane & 1);
    bool reads_nothing = (mask & lanes->fell_off & ~lanes->groups[lane]) >> source & 1;
    gt_sim_finding *finding =
        is_left_out || (reads_nothing && gt_sim_now.sees_all) ? open_at(waiter) : NULL;
    if (!finding)
        return;
    if (is_left_out)
        gt_sim_finding_say(finding, "lane %u calls a warp function whose mask 0x%08x leaves it out",
                           lane, mask);
    else
        gt_sim_finding_say(finding,
                           "lane %u reads lane %u, which the mask 0x%08x names but which "
                           "does not make the call",
                           lane, source, mask);
    gt_sim_finding_name_thread(finding, waiter.rank);
    gt_sim_finding_close(finding, HINT);
}

/* The engine has found that the lanes can never meet. */
static bool explain(const gt_sim_outcome *outcome)
{
    dim3 size = gt_sim_now.grid->threads;
    unsigned rank = (outcome->thread.z * size.y + outcome->thread.y) * size.x + outcome->thread.x;
    const gt_sim_checked_block *block = gt_sim_now.thread->block;
    if (!outcome->cause ||
        strcmp(outcome->cause, gt_sim_check_id(GT_SIM_BARRIER_DIVERGENCE)) != 0 ||
        !(block->warps[rank / 32].waiting >> rank % 32 & 1))
        return false;
    gt_sim_finding *finding = open_at(block->in_warp[rank]);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s", outcome->what);
    gt_sim_finding_name_thread(finding, rank);
    return gt_sim_finding_close(finding, HINT);
}

const gt_sim_checker gt_sim_mask_checker = {.explain = explain};
