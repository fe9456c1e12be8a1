#include "budget.h"

#include "gputest/abi.h"
#include "protocol/causes.h"
#include "report.h"
#include "settings.h"

#include <stdatomic.h>

static _Atomic uint64_t spent;

bool gt_sim_budget_charge(uint64_t steps)
{
    uint64_t budget = gt_sim_settings_get()->budget;
    return !budget ||
           atomic_fetch_add_explicit(&spent, steps, memory_order_relaxed) + steps <= budget;
}

void gt_sim_budget_exceeded(const char *what, const char *file, int line)
{
    gt_sim_skip(GT_CAUSE_SIM_TOO_SLOW, file, line,
                "%s took the case past its budget of %llu simulated steps; give it a smaller "
                "size with 'sim: {args: ...}', or raise 'sim: {budget: ...}'",
                what, (unsigned long long)gt_sim_settings_get()->budget);
}

void gt_sim_budget_refund(uint64_t steps)
{
    if (gt_sim_settings_get()->budget)
        atomic_fetch_sub_explicit(&spent, steps, memory_order_relaxed);
}

void gt_sim_budget_reset(void)
{
    atomic_store(&spent, 0);
}
