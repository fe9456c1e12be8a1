#include "charges.h"

#include "core/budget.h"
#include "core/progress.h"

void gt_ptx_hand_over_counts(gt_ptx_worker *w)
{
    gt_ptx_run *run = w->run;
    run->add_counts(run->program, w->counters);
    for (size_t i = 0; i < run->program->counter_count; i++) {
        if (w->counters[i])
            atomic_fetch_add_explicit(&run->counters[i], w->counters[i], memory_order_relaxed);
        w->counters[i] = 0;
    }
}

void gt_ptx_charge(gt_ptx_worker *w, bool has_made_headway)
{
    gt_ptx_run *run = w->run;
    w->clock += w->steps;
    atomic_fetch_add_explicit(&run->steps, w->steps, memory_order_relaxed);
    if (!gt_sim_budget_charge(w->steps) && !atomic_exchange(&run->stopped, true))
        run->outcome->ending = GT_SIM_OVER_BUDGET;
    if (has_made_headway)
        gt_sim_progress_add_headway();
    uint64_t records = gt_sim_progress_add_blocks(w->ended);
    w->steps = w->ended = 0;
    /* So that a launch which the time limit ends keeps its coverage. */
    if (records != w->saved_at)
        gt_ptx_hand_over_counts(w);
    w->saved_at = records;
}
