#include "worker.h"

#include "block.h"
#include "core/budget.h"
#include "core/progress.h"
#include "core/workers.h"

#include <sched.h>
#include <time.h>

enum {
    /* Optimised code without counters takes about this many steps in the time of one. */
    OPTIMIZED_STEPS = 8,
    /* Steps that a worker may hold back, to spare the shared counter. */
    STEPS_HELD_BACK = GT_SIM_LARGE_WORK * OPTIMIZED_STEPS,
    /* Turns of each block in which none ends, after which the kernel may be waiting for the host.
     */
    FRUITLESS_TURNS = 16,
    TIMED_TURNS = 1024,
};

typedef struct {
    gt_sim_stacks stacks;
    gt_sim_shared_memory shared;
    gt_sim_block *spare;
    gt_sim_block *first_aside, *last_aside;
    size_t aside_count;
    gt_sim_batch batch;
    uint64_t clock;
    uint64_t ended; /* blocks, since the last charge */
} worker;

/* Drops the blocks, and with them any threads that have not ended. */
static void drop_blocks(worker *w)
{
    while (w->first_aside) {
        gt_sim_block *block = w->first_aside;
        w->first_aside = block->next;
        gt_sim_block_close(block);
    }
    if (w->spare)
        gt_sim_block_close(w->spare);
    w->spare = NULL;
    w->aside_count = 0;
    gt_sim_stacks_close(&w->stacks);
}

static void open_worker(void *w)
{
    gt_sim_shared_open(&((worker *)w)->shared);
}

static void close_worker(void *w)
{
    drop_blocks(w);
    gt_sim_shared_close(&((worker *)w)->shared);
}

static worker *this_worker(void)
{
    static const gt_sim_worker_kind kind = {sizeof(worker), open_worker, close_worker};
    return gt_sim_worker_state(&kind);
}

/* w->spare is the block that has just run; it stays so if it has ended. */
static void put_aside(worker *w, const gt_sim_run *run)
{
    gt_sim_block *block = w->spare;
    gt_sim_shared_save(&w->shared, run->grid->shared, &block->shared);
    block->next = NULL;
    *(w->first_aside ? &w->last_aside->next : &w->first_aside) = block;
    w->last_aside = block;
    w->aside_count++;
    w->spare = NULL;
}

static bool start_block(worker *w, gt_sim_run *run)
{
    if (w->spare && w->spare->capacity < run->block_size) {
        gt_sim_block_close(w->spare);
        w->spare = NULL;
    }
    if (!w->spare)
        w->spare = gt_sim_block_open(&w->stacks, run->block_size);
    gt_sim_block_id at = gt_sim_batch_take(&w->batch, &run->blocks);
    return gt_sim_block_start(w->spare, run, at.number,
                              (uint3){at.index[0], at.index[1], at.index[2]});
}

static bool resume_block(worker *w)
{
    if (w->spare)
        gt_sim_block_close(w->spare);
    w->spare = w->first_aside;
    w->first_aside = w->spare->next;
    if (--w->aside_count == 0) /* so it can only be waiting for another worker */
        sched_yield();
    gt_sim_shared_restore(&w->shared, &w->spare->shared);
    return gt_sim_block_resume(w->spare);
}

static void charge(worker *w, gt_sim_run *run)
{
    uint64_t steps = gt_sim_self.steps;
    bool fast = run->entry->optimized && !run->entry->counted;
    gt_sim_self.steps = fast ? steps % OPTIMIZED_STEPS : 0;
    w->clock += steps - gt_sim_self.steps;
    if (!gt_sim_budget_charge(fast ? steps / OPTIMIZED_STEPS : steps) &&
        !atomic_exchange(&run->stopped, true))
        run->outcome->ending = GT_SIM_OVER_BUDGET;
    gt_sim_progress_add_blocks(w->ended);
    w->ended = 0;
}

/* No more blocks are in progress than would fit on the GPU. */
static bool has_room(const worker *w, const gt_sim_run *run)
{
    return w->aside_count < (size_t)GT_SIM_PROCESSORS * GT_SIM_PROCESSOR_BLOCKS &&
           w->aside_count * run->block_size < (size_t)GT_SIM_PROCESSORS * GT_SIM_PROCESSOR_THREADS;
}

static void run_blocks(void *data)
{
    worker *w = this_worker();
    gt_sim_run *run = data;
    bool ended = true;
    size_t turns = 0;
    uint64_t clock = w->clock;
    uint64_t arrivals = 0; /* at grid barriers, which are progress too */
    while (!atomic_load_explicit(&run->stopped, memory_order_relaxed)) {
        if ((!ended || !w->first_aside) && has_room(w, run) &&
            gt_sim_batch_claim(&w->batch, &run->blocks))
            ended = start_block(w, run);
        else if (w->first_aside)
            ended = resume_block(w);
        else
            break;
        turns = ended || run->sync_arrivals != arrivals ? 0 : turns + 1;
        arrivals = run->sync_arrivals;
        /* That call may sleep, which a kernel that waits for the clock must seldom pay for. */
        if (turns > FRUITLESS_TURNS * (w->aside_count + 1) &&
            (w->clock == clock || turns % TIMED_TURNS == 0))
            gt_sim_kernel_spins();
        clock = w->clock;
        w->ended += ended;
        /* Charging only as blocks end leaves a kernel that hangs to the time limit, which fails
         * it, where the budget would only skip it. */
        if (!ended)
            put_aside(w, run);
        else if (gt_sim_self.steps > STEPS_HELD_BACK)
            charge(w, run);
    }
    charge(w, run);
}

void gt_sim_worker_run(void *data)
{
    gt_sim_run *run = data;
    worker *w = this_worker();
    blockDim = run->grid->threads;
    gridDim = run->grid->blocks;
    gt_sim_self.steps = 0;
    w->batch = (gt_sim_batch){0};
    w->ended = 0;
    gt_sim_set_running_engine(run->grid->kernel->engine);
    gt_sim_fibers_run(run_blocks, run);
    gt_sim_set_running_engine(NULL);
    gt_sim_self.block = NULL;
    gt_sim_self.thread = NULL;
    threadIdx = blockIdx = (uint3){0};
    blockDim = gridDim = (dim3){1, 1, 1};
    if (atomic_load(&run->stopped))
        drop_blocks(w);
    else if (w->spare)
        gt_sim_block_dismiss(w->spare);
}

void *gt_sim_shared(size_t size)
{
    return gt_sim_shared_add(&this_worker()->shared, size);
}

void *gt_sim_dynamic_shared(void)
{
    return this_worker()->shared.base;
}

gt_sim_space gt_sim_space_of(const void *address)
{
    const worker *self = this_worker();
    if (gt_sim_shared_holds(&self->shared, address))
        return GT_SIM_SHARED_SPACE;
    return gt_sim_stacks_hold(&self->stacks, address) ? GT_SIM_LOCAL_SPACE : GT_SIM_GLOBAL_SPACE;
}

long long gt_sim_clock64(void)
{
    if (!gt_sim_self.block)
        return clock();
    /* A read takes a microsecond, so that a kernel which waits for the clock is soon done. */
    uint64_t cycles = (this_worker()->clock += 2000) + gt_sim_self.steps;
    return (long long)cycles;
}

long gt_sim_clock(void)
{
    return (long)gt_sim_clock64();
}
