#include "worker.h"

#include "block.h"
#include "core/budget.h"
#include "core/progress.h"
#include "core/report.h"
#include "core/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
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
    void *signal_stack;
    gt_sim_block *spare;
    gt_sim_block *first_aside, *last_aside;
    size_t aside_count;
    uint64_t next, end; /* the claimed blocks that have not started */
    uint3 next_index;
    uint64_t clock;
    uint64_t ended; /* blocks, since the last charge */
} worker;

/* Not a thread-local variable, since on Windows those are gone before close_worker runs. */
static pthread_key_t worker_key;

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

static void close_worker(void *opened)
{
    worker *w = opened;
    drop_blocks(w);
    gt_sim_shared_close(&w->shared);
    gt_sim_signal_stack_close(w->signal_stack);
    free(w);
}

static void make_key(void)
{
    pthread_key_create(&worker_key, close_worker);
}

static worker *this_worker(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    worker *self = pthread_getspecific(worker_key);
    if (self)
        return self;
    self = gt_sim_alloc(sizeof *self);
    gt_sim_shared_open(&self->shared);
    self->signal_stack = gt_sim_signal_stack_open();
    pthread_setspecific(worker_key, self);
    return self;
}

static bool claim(worker *w, gt_sim_run *run)
{
    if (w->next < w->end)
        return true;
    if (atomic_load_explicit(&run->claimed, memory_order_relaxed) >= run->block_count)
        return false;
    uint64_t first = atomic_fetch_add(&run->claimed, run->batch);
    if (first >= run->block_count)
        return false;
    w->next = first;
    w->end = run->block_count - first < run->batch ? run->block_count : first + run->batch;
    uint64_t row = first / gridDim.x;
    w->next_index = (uint3){(unsigned)(first % gridDim.x), (unsigned)(row % gridDim.y),
                            (unsigned)(row / gridDim.y)};
    return true;
}

static uint3 take_index(worker *w)
{
    uint3 index = w->next_index;
    if (++w->next_index.x < gridDim.x)
        return index;
    w->next_index.x = 0;
    if (++w->next_index.y < gridDim.y)
        return index;
    w->next_index.y = 0;
    w->next_index.z++;
    return index;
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
    return gt_sim_block_start(w->spare, run, w->next++, take_index(w));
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
        if ((!ended || !w->first_aside) && has_room(w, run) && claim(w, run))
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
    w->next = w->end = w->ended = 0;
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
