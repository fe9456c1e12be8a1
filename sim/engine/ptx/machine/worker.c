#include "worker.h"

#include "block.h"
#include "charges.h"
#include "cluster.h"
#include "core/progress.h"
#include "core/report.h"
#include "core/workers.h"
#include "reductions.h"

#include <fenv.h>
#include <sched.h>
#include <stdlib.h>

enum {
    /* Steps that a worker may hold back, to spare the shared counter. */
    STEPS_HELD_BACK = GT_SIM_LARGE_WORK,
    /* Turns of each block in which it polls in vain, after which it may be waiting for the host. */
    FRUITLESS_TURNS = 16,
};

static _Thread_local gt_ptx_worker *running;

gt_ptx_worker *gt_ptx_running_worker(void)
{
    return running;
}

static void close_blocks(gt_ptx_block *first)
{
    for (gt_ptx_block *next; first; first = next) {
        next = first->next;
        gt_ptx_cluster_close(first);
    }
}

/* Keeps one block for the next launch. */
static void drop_blocks(gt_ptx_worker *w)
{
    close_blocks(w->first_aside);
    close_blocks(w->spare);
    w->first_aside = w->spare = NULL;
    w->aside_count = 0;
}

static void close_worker(void *opened)
{
    gt_ptx_worker *w = opened;
    if (w->block)
        gt_ptx_cluster_close(w->block);
    free(w->counters);
}

static void start_block(gt_ptx_worker *w)
{
    if (!w->block && w->spare) {
        w->block = w->spare;
        w->spare = w->spare->next;
    } else if (!w->block) {
        w->block = gt_ptx_block_open(w);
    }
    gt_sim_block_id id = gt_sim_batch_take(&w->batch, &w->run->batches);
    gt_ptx_cluster_start(w->block, id.number, id.index);
}

static void put_aside(gt_ptx_worker *w)
{
    /* One worker would now mix this block's reductions with those of later ones. */
    if (w->run->defers && !w->run->stopped && !gt_sim_emit_need_for_order())
        w->run->stopped = true;
    w->block->next = NULL;
    *(w->first_aside ? &w->last_aside->next : &w->first_aside) = w->block;
    w->last_aside = w->block;
    w->aside_count++;
    w->block = NULL;
}

static void resume_block(gt_ptx_worker *w)
{
    if (w->block) {
        w->block->next = w->spare;
        w->spare = w->block;
    }
    w->block = w->first_aside;
    w->first_aside = w->block->next;
    if (--w->aside_count == 0) /* so it can only be waiting for another worker */
        sched_yield();
}

/* No more blocks are in progress than would fit on the GPU. */
static bool has_room(const gt_ptx_worker *w, const gt_ptx_run *run)
{
    size_t blocks = w->aside_count * run->cluster.x * run->cluster.y * run->cluster.z;
    return blocks < (size_t)GT_SIM_PROCESSORS * GT_SIM_PROCESSOR_BLOCKS &&
           blocks * run->block_size < (size_t)GT_SIM_PROCESSORS * GT_SIM_PROCESSOR_THREADS;
}

static void end_block(gt_ptx_worker *w, gt_ptx_run *run)
{
    gt_ptx_take_steps(w->block);
    w->ended += (uint64_t)run->cluster.x * run->cluster.y * run->cluster.z;
    if (w->steps > STEPS_HELD_BACK)
        gt_ptx_charge(w, false);
    if (run->defers && w->batch.next == w->batch.end)
        gt_ptx_reductions_end_batch(w);
}

static void run_blocks(gt_ptx_worker *w, gt_ptx_run *run)
{
    bool ended = true;
    size_t fruitless_turns = 0;
    while (!atomic_load_explicit(&run->stopped, memory_order_relaxed)) {
        if ((!ended || !w->first_aside) && has_room(w, run) &&
            gt_sim_batch_claim(&w->batch, &run->batches))
            start_block(w);
        else if (w->first_aside)
            resume_block(w);
        else
            break;
        w->block->polled_in_vain = false;
        ended = gt_ptx_cluster_run(w->block);
        fruitless_turns = !ended && w->block->polled_in_vain ? fruitless_turns + 1 : 0;
        if (fruitless_turns > FRUITLESS_TURNS * (w->aside_count + 1))
            gt_sim_kernel_spins();
        if (ended)
            end_block(w, run);
        else
            put_aside(w);
    }
    gt_ptx_charge(w, false);
}

static void run_until_stopped(gt_ptx_worker *w)
{
    if (!setjmp(w->escape))
        run_blocks(w, w->run);
}

void gt_ptx_worker_run(void *data)
{
    gt_ptx_run *run = data;
    static const gt_sim_worker_kind kind = {sizeof(gt_ptx_worker), .close = close_worker};
    gt_ptx_worker *w = running = gt_sim_worker_state(&kind);
    size_t counters = run->program->counter_count;
    w->run = run;
    w->number = atomic_fetch_add(&run->workers, 1);
    w->steps = w->ended = 0;
    w->batch = (gt_sim_batch){0};
    if (counters)
        w->counters = memset(gt_sim_realloc(w->counters, counters * sizeof *w->counters), 0,
                             counters * sizeof *w->counters);

    /* The host's code may round another way, flush to zero, or trap. */
    femode_t hosts;
    fegetmode(&hosts);
    fesetmode(FE_DFL_MODE);
    gt_sim_set_running_engine(run->grid->kernel->engine);
    run_until_stopped(w);
    gt_sim_set_running_engine(NULL);
    fesetmode(&hosts);

    w->warp = NULL;
    running = NULL;
    if (run->defers)
        gt_ptx_reductions_close(w);
    drop_blocks(w);
    gt_ptx_hand_over_counts(w);
}
