/* Findings about values that an engine computes: indices, overflows and shifts. */
#include "attempt.h"
#include "barriers.h"
#include "describe.h"
#include "lanes.h"
#include "sites.h"

static const struct {
    gt_sim_check check;
    bool is_minor;
    const char *hint;
} kinds[] = {
    [GT_SIM_BAD_INDEX] = {GT_SIM_GLOBAL_OOB, false,
                          "guard the index, or size the array for the largest"},
    [GT_SIM_SIGNED_OVERFLOW] = {GT_SIM_INTEGER_OVERFLOW, false,
                                "compute it in 64 bits: cast an operand to size_t or long long "
                                "before the operation"},
    [GT_SIM_UNSIGNED_WRAP] = {GT_SIM_INTEGER_OVERFLOW, true,
                              "unless it is meant to wrap, cast an operand to size_t before the "
                              "operation, and keep the result in 64 bits"},
    [GT_SIM_OVERSIZED_SHIFT] = {GT_SIM_BAD_SHIFT, false,
                                "test for that count first, or shift a wider type"},
    [GT_SIM_NARROW_FLOAT_OVERFLOW] = {GT_SIM_FLOAT_OVERFLOW, false,
                                      "compute and accumulate in float, or scale the values first"},
    [GT_SIM_SKIPPING_LANE] = {GT_SIM_BARRIER_DIVERGENCE, false, GT_SIM_WARP_MASK_HINT},
    [GT_SIM_ABSENT_LANE] =
        {GT_SIM_UNINIT_READ, true,
         "keep all lanes in the shuffle, with a neutral value for the idle ones, "
         "or ignore what comes from those"},
    [GT_SIM_MASKED_LANE] = {GT_SIM_UNINIT_READ, true,
                            "today's Triton fills in zeros: give the value that the reduction "
                            "needs, such as other=-float('inf') for a maximum or a softmax"},
    [GT_SIM_UNFINISHED_SUM] = {GT_SIM_ASYNC_HAZARD, false,
                               "commit its group, and wait for it with wgmma.wait_group first"},
    [GT_SIM_UNFENCED_SUM] = {GT_SIM_ASYNC_HAZARD, true, "put wgmma.fence before it"},
    [GT_SIM_ABANDONED_SOURCE] = {GT_SIM_ASYNC_HAZARD, true,
                                 "commit its group, and wait for it with "
                                 "cp.async.bulk.wait_group.read before the block exits"},
};

void gt_sim_emit_bad_value(const gt_sim_lanes *lanes, gt_sim_bad_value kind, const char *what)
{
    gt_sim_check check = kinds[kind].check;
    if (!gt_sim_may_report(check))
        return;
    gt_sim_finding *finding =
        (kinds[kind].is_minor ? gt_sim_finding_open_minor : gt_sim_finding_open)(
            check, gt_sim_lanes_place(lanes), (gt_sim_place){0});
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s", what);
    gt_sim_finding_add_lane(finding, lanes, gt_sim_first_lane(lanes->mask));
    gt_sim_finding_close(finding, kinds[kind].hint);
}
