/* The hooks that a test harness calls around each case. */
#include "core/budget.h"
#include "gputest/abi.h"
#include "observer.h"

void gt_sim_begin_case(void)
{
    gt_sim_budget_reset();
    if (gt_sim_checks)
        gt_sim_checks->begin_case();
}

void gt_sim_end_case(void)
{
    if (gt_sim_checks)
        gt_sim_checks->end_case();
}
