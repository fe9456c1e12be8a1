#include "block_state.h"

#include "runtime/debugger.h"
GT_SIM_PER_THREAD gt_sim_state gt_sim_self;
GT_SIM_PER_THREAD uint3 threadIdx, blockIdx;
/* Thrust calls device code on the host, which then sees a grid of one thread. */
GT_SIM_PER_THREAD dim3 blockDim = {1, 1, 1}, gridDim = {1, 1, 1};

void gt_sim_grid_stop(gt_sim_outcome *outcome)
{
    gt_sim_run *run = gt_sim_self.block->run;
    if (!outcome->file) {
        outcome->file = run->grid->kernel->file;
        outcome->line = run->grid->kernel->line;
    }
    outcome->block = blockIdx;
    outcome->thread = threadIdx;
    if (run->hooks->on_stop)
        run->hooks->on_stop(outcome);
    gt_sim_debugger_show_fault(run->grid, outcome);
    if (!atomic_exchange(&run->stopped, true))
        *run->outcome = *outcome;
    gt_sim_fibers_escape();
}
