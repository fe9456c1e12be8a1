#include "grid.h"

#include "core/budget.h"
#include "core/pool.h"
#include "core/progress.h"
#include "core/report.h"
#include "core/system.h"
#include "faults.h"
#include "memory.h"
#include "protocol/causes.h"
#include "unwritten.h"
#include "worker.h"

#include <stdlib.h>

enum { MOST_IN_A_BATCH = 256, PARAMETER_ALIGNMENT = 256 };

/* Vector code touches the lanes of a page in any order, so the first is blamed. */
static unsigned lane_that_touched(const gt_ptx_warp *warp, uint64_t *address)
{
    const gt_ptx_instruction *in = warp->running.at->instruction;
    if (in->access.size) {
        uint64_t addresses[GT_PTX_LANES];
        gt_ptx_addresses(warp, in, addresses);
        GT_PTX_EACH_LANE(lane, warp->running.lanes) {
            if (addresses[lane] / GT_PTX_SMALLEST_PAGE == *address / GT_PTX_SMALLEST_PAGE) {
                *address = addresses[lane];
                return lane;
            }
        }
    }
    return gt_ptx_first_lane(warp->running.lanes);
}

static void on_signal(gt_sim_signal signal, void *address)
{
    gt_ptx_worker *worker = gt_ptx_running_worker();
    if (!worker || !worker->warp ||
        (signal != GT_SIM_BAD_ADDRESS && signal != GT_SIM_BAD_ALIGNMENT))
        return;
    uint64_t touched = (uintptr_t)address;
    unsigned lane = lane_that_touched(worker->warp, &touched);
    if (signal == GT_SIM_BAD_ALIGNMENT)
        gt_ptx_fault(worker->warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "access through a wild pointer");
    gt_ptx_fault(worker->warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                 "illegal memory access at 0x%llx", (unsigned long long)touched);
}

void gt_ptx_grid_stop(gt_sim_outcome *outcome)
{
    gt_ptx_warp *warp = gt_ptx_running_worker()->warp;
    gt_ptx_stop(warp, gt_ptx_first_lane(warp->running.lanes), outcome);
}

void gt_ptx_grid_charge(uint64_t steps)
{
    gt_ptx_running_worker()->steps += steps;
}

static void attempt(gt_ptx_run *run)
{
    static _Atomic uint64_t serials;
    run->serial = ++serials;
    run->stopped = false;
    run->steps = 0;
    run->workers = 0;
    run->turn = 0;
    run->defers = run->program->has_deferred && run->attempt.workers > 1;
    gt_sim_batches_open(&run->batches, run->clusters.x, run->clusters.y, run->clusters.z,
                        run->attempt.workers, MOST_IN_A_BATCH,
                        run->cluster.x * run->cluster.y * run->cluster.z);
    for (size_t i = 0; i < run->program->counter_count; i++)
        atomic_init(&run->counters[i], 0);
    run->outcome->ending = GT_SIM_FINISHED;
    gt_sim_pool_run(gt_ptx_worker_run, run, (int)run->attempt.workers - 1);
}

/* The attempt is to be made again, and must not count twice. */
static void take_back(const gt_ptx_run *run)
{
    uint64_t *counts = gt_sim_alloc(run->program->counter_count * sizeof *counts);
    for (size_t i = 0; i < run->program->counter_count; i++)
        counts[i] = -run->counters[i];
    run->add_counts(run->program, counts);
    free(counts);
    gt_sim_budget_refund(run->steps);
    gt_sim_progress_restart();
}

static void attempt_with_checks(gt_ptx_run *run, gt_ptx_slower_form *slower)
{
    const gt_ptx_program *program = run->program;
    gt_sim_shared_variable *shared =
        gt_sim_duplicate(program->shared, program->shared_count * sizeof *shared);
    shared[program->shared_count - 1].size = run->grid->shared;
    gt_sim_checked_launch launch = {run->grid,
                                    shared,
                                    program->shared_count,
                                    run->attempt.workers,
                                    .can_restart = true,
                                    .tells_of_grid_waits = true};
    run->attempt = gt_sim_emit_launch_begin(&launch);
    for (bool goes_on = true; goes_on;) {
        if (run->attempt.is_final)
            run->program = slower(run->grid->kernel);
        attempt(run);
        gt_ptx_unwritten_end_attempt();
        goes_on = gt_sim_emit_launch_end(run->outcome, &run->attempt);
        if (goes_on)
            take_back(run);
    }
    free(shared);
}

/* Returns the storage, from malloc. A parameter is read as 8 bytes, whatever its size. */
static char *copy_parameters(gt_ptx_run *run)
{
    size_t size = run->grid->parameter_size;
    char *storage = gt_sim_alloc(PARAMETER_ALIGNMENT + size + sizeof(uint64_t));
    char *aligned = storage + -(uintptr_t)storage % PARAMETER_ALIGNMENT;
    run->parameters = size ? memcpy(aligned, run->grid->parameters, size) : aligned;
    return storage;
}

void gt_ptx_grid_run(const gt_sim_grid *grid, const gt_ptx_program *program,
                     gt_ptx_slower_form *slower, gt_ptx_add_counts *add_counts,
                     gt_sim_outcome *outcome)
{
    dim3 cluster = grid->cluster.x ? grid->cluster : (dim3){1, 1, 1};
    dim3 clusters = {grid->blocks.x / cluster.x, grid->blocks.y / cluster.y,
                     grid->blocks.z / cluster.z};
    gt_ptx_run run = {
        .grid = grid,
        .program = program,
        .block_size = grid->threads.x * grid->threads.y * grid->threads.z,
        .cluster = cluster,
        .clusters = clusters,
        .turn_passed = GT_SIM_EVENTCOUNT,
        .outcome = outcome,
        .add_counts = add_counts,
        .counters = gt_sim_alloc(program->counter_count * sizeof *run.counters),
    };
    run.attempt =
        (gt_sim_attempt){gt_sim_workers_for((uint64_t)clusters.x * clusters.y * clusters.z), true};
    char *parameters = copy_parameters(&run);
    gt_sim_schedule_warps(run.order, (run.block_size + GT_PTX_LANES - 1) / GT_PTX_LANES);
    gt_sim_signals_catch(on_signal);
    if (program->is_checked)
        attempt_with_checks(&run, slower);
    else
        attempt(&run);
    if (program->polls_memory && run.attempt.workers > 1)
        gt_sim_budget_note_waiting();
    free((void *)run.counters);
    free(parameters);
}
