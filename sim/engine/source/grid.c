#include "grid.h"

#include "core/pool.h"
#include "faults.h"
#include "worker.h"

enum { MOST_IN_A_BATCH = 64 };

void gt_sim_grid_run(const gt_sim_grid *grid, const gt_sim_run_hooks *hooks,
                     gt_sim_outcome *outcome)
{
    gt_sim_run run = {
        .grid = grid,
        .entry = grid->kernel->entry,
        .hooks = hooks,
        .block_size = grid->threads.x * grid->threads.y * grid->threads.z,
        .outcome = outcome,
    };
    dim3 size = grid->blocks;
    unsigned workers = run.entry->counted || hooks->on_one_thread
                           ? 1
                           : gt_sim_workers_for((uint64_t)size.x * size.y * size.z);
    run.workers = workers;
    gt_sim_batches_open(&run.blocks, size.x, size.y, size.z, workers, MOST_IN_A_BATCH, 1);
    outcome->ending = GT_SIM_FINISHED;
    gt_sim_faults_catch();
    gt_sim_pool_run(gt_sim_worker_run, &run, (int)workers - 1);
}
