#include "grid.h"

#include "core/pool.h"
#include "core/settings.h"
#include "faults.h"
#include "worker.h"

enum { BATCHES_PER_WORKER = 32, MOST_IN_A_BATCH = 64 };

static uint64_t clamp(uint64_t value, uint64_t least, uint64_t most)
{
    return value < least ? least : value > most ? most : value;
}

void gt_sim_grid_run(const gt_sim_grid *grid, const gt_sim_run_hooks *hooks,
                     gt_sim_outcome *outcome)
{
    gt_sim_run run = {
        .grid = grid,
        .entry = grid->kernel->entry,
        .hooks = hooks,
        .block_size = grid->threads.x * grid->threads.y * grid->threads.z,
        .block_count = (uint64_t)grid->blocks.x * grid->blocks.y * grid->blocks.z,
        .outcome = outcome,
    };
    uint64_t workers = run.entry->counted || hooks->on_one_thread
                           ? 1
                           : clamp(run.block_count, 1, (uint64_t)gt_sim_settings_get()->threads);
    run.batch = clamp(run.block_count / (workers * BATCHES_PER_WORKER), 1, MOST_IN_A_BATCH);
    outcome->ending = GT_SIM_FINISHED;
    gt_sim_faults_catch();
    gt_sim_pool_run(gt_sim_worker_run, &run, (int)workers - 1);
}
