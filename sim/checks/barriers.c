/* barrier-divergence: a block's threads wait at different barriers, or one that has passed a
 * barrier runs off the end of the kernel while others wait at the next. */
#include "checker.h"

#include <stdio.h>

#define HINT "every thread of the block must reach the same barrier: move it out of the condition"

/* Different paths may still lead to one barrier, in a function that both call. */
static void compare(gt_sim_waiter first, gt_sim_waiter waiter)
{
    uintptr_t first_pc = 0, pc = 0;
    gt_sim_place other = gt_sim_waiter_place(first, &first_pc);
    gt_sim_place at = gt_sim_waiter_place(waiter, &pc);
    gt_sim_finding *finding =
        pc == first_pc ? NULL : gt_sim_finding_open(GT_SIM_BARRIER_DIVERGENCE, at, other);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "the threads of a block wait at different barriers");
    gt_sim_finding_name_thread(finding, waiter.rank);
    char what[sizeof(gt_sim_name) + 16];
    snprintf(what, sizeof what, "while %s waits", gt_sim_thread_name(first.rank).text);
    gt_sim_finding_point(finding, what, other);
    gt_sim_finding_close(finding, HINT);
}

static void report_quitter(const gt_sim_checked_block *block)
{
    gt_sim_finding *finding = gt_sim_finding_open(
        GT_SIM_BARRIER_DIVERGENCE, gt_sim_waiter_place(block->first, NULL), (gt_sim_place){0});
    if (!finding)
        return;
    gt_sim_finding_say(finding, "only some threads of a block reach this barrier");
    gt_sim_finding_name_thread(finding, block->first.rank);
    gt_sim_finding_say(finding, "%s passed an earlier barrier, and then skipped this one",
                       gt_sim_thread_name((unsigned)block->quitter).text);
    gt_sim_finding_close(finding, HINT);
}

void gt_sim_barriers_see_arrival(gt_sim_checked_block *block, const gt_sim_frame *frame,
                                 uintptr_t path)
{
    gt_sim_waiter waiter = {gt_sim_now.thread->rank, frame, gt_sim_stack_top()};
    if (!gt_sim_now.sees_all)
        return;
    if (block->first_path) {
        compare(block->first, waiter);
        return;
    }
    block->first_path = path;
    block->first = waiter;
    if (block->quitter >= 0)
        report_quitter(block);
}

void gt_sim_barriers_see_end(const gt_sim_checked_thread *thread)
{
    gt_sim_checked_block *block = thread->block;
    if (block->quitter >= 0)
        return;
    block->quitter = (int)thread->rank;
    if (block->first_path)
        report_quitter(block);
}
