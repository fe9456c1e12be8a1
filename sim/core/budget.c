#include "budget.h"

#include "gputest/abi.h"
#include "protocol/causes.h"
#include "record/record.h"
#include "report.h"
#include "settings.h"

#include <stdatomic.h>

static _Atomic uint64_t spent, recorded, waited;
static atomic_bool has_waited;

bool gt_sim_budget_charge(uint64_t steps)
{
    uint64_t budget = gt_sim_settings_get()->budget;
    uint64_t total = atomic_fetch_add_explicit(&spent, steps, memory_order_relaxed) + steps;
    return !budget || total <= budget;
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
    atomic_fetch_sub_explicit(&spent, steps, memory_order_relaxed);
}

void gt_sim_budget_note_waiting(void)
{
    if (!atomic_load_explicit(&has_waited, memory_order_relaxed))
        has_waited = true;
}

void gt_sim_budget_end_launch(uint64_t spent_before)
{
    if (has_waited && spent > spent_before)
        waited += spent - spent_before;
    atomic_store_explicit(&has_waited, false, memory_order_relaxed);
}

uint64_t gt_sim_budget_spent(void)
{
    return atomic_load_explicit(&spent, memory_order_relaxed);
}

void gt_sim_budget_reset(void)
{
    spent = recorded = waited = 0;
}

void gt_sim_budget_record(void)
{
    uint64_t total = spent, before = atomic_exchange(&recorded, total);
    if (total <= before)
        return;
    gt_record record;
    gt_record_start(&record, "steps");
    gt_record_number(&record, "count", (long long)(total - before));
    gt_record_number(&record, "waiting", (long long)atomic_exchange(&waited, 0));
    gt_record_write(&record);
}

/* After the program's own destructors, which may launch kernels. */
__attribute__((destructor(101))) static void record_at_exit(void)
{
    gt_sim_budget_record();
}
