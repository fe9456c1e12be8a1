#include "engine.h"

#include "core/budget.h"
#include "core/report.h"
#include "gputest/unsupported.h"
#include "protocol/causes.h"

#include <stdio.h>
#include <stdlib.h>

static _Thread_local const gt_sim_engine *running;
static void (*_Atomic spin_handler)(void);

void gt_sim_set_running_engine(const gt_sim_engine *engine)
{
    running = engine;
}

bool gt_sim_in_kernel(void)
{
    return running != NULL;
}

void gt_sim_kernel_charge(uint64_t steps)
{
    if (running)
        running->charge(steps);
}

void gt_sim_on_spin(void (*handler)(void))
{
    spin_handler = handler;
}

void gt_sim_kernel_spins(void)
{
    gt_sim_budget_note_waiting();
    if (spin_handler)
        spin_handler();
}

static _Noreturn void stop(gt_sim_outcome *outcome)
{
    running->stop(outcome);
    abort();
}

void gt_sim_fault(cudaError_t error, const char *cause, const char *what)
{
    gt_sim_outcome outcome = {GT_SIM_FAULTED, error, .cause = cause};
    snprintf(outcome.what, sizeof outcome.what, "%s", what);
    stop(&outcome);
}

void gt_sim_unsupported(const char *what, const char *file, int line)
{
    gt_sim_outcome outcome = {GT_SIM_UNSUPPORTED, .file = file, .line = line};
    snprintf(outcome.what, sizeof outcome.what,
             "%s; run this on a GPU, or leave it out under '#ifndef GPUTEST_SIM'", what);
    /* The process must not end from a GPU thread's stack, while other workers run. */
    if (running)
        stop(&outcome);
    gt_sim_skip(GT_CAUSE_SIM_UNSUPPORTED, file, line, "%s", outcome.what);
}
