/* What a test harness tells the simulator of its cases. */
#include "core/budget.h"
#include "observer.h"

const gt_sim_observer *gt_sim_checks;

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
