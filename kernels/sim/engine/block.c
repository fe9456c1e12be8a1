#include "block.h"

#include "report.h"
#include "warp.h"

#include <stdlib.h>

GT_SIM_PER_THREAD gt_sim_state gt_sim_self;
GT_SIM_PER_THREAD uint3 threadIdx, blockIdx;
GT_SIM_PER_THREAD dim3 blockDim, gridDim;

enum {
    /* A block whose threads only yield is set aside, in case they wait for another block. That
     * costs memory, so it happens soon only if they plainly do nothing else. */
    PATIENCE = 1024,
    IDLE_ROUND = 512,
    BUSY_ROUND = 1,
    BUSY_ROUND_IN_TURNS = 128,
};

static void queue_clear(gt_sim_queue *queue)
{
    queue->head = NULL;
    queue->tail = &queue->head;
}

static void queue_push(gt_sim_queue *queue, gt_sim_thread *thread)
{
    *queue->tail = thread;
    queue->tail = &thread->next;
}

static gt_sim_thread *queue_take_all(gt_sim_queue *queue)
{
    *queue->tail = NULL;
    gt_sim_thread *all = queue->head;
    queue_clear(queue);
    return all;
}

static unsigned current_rank(void)
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

static void set_aside(gt_sim_block *block)
{
    gt_sim_thread *self = gt_sim_self.thread;
    uint3 index = threadIdx;
    block->takes_turns = true;
    block->impatience = 0;
    gt_sim_fiber_switch(&block->resumed, block->worker);
    gt_sim_self.thread = self;
    threadIdx = index;
}

static void resume_yielded(gt_sim_block *block)
{
    unsigned busy = block->takes_turns ? BUSY_ROUND_IN_TURNS : BUSY_ROUND;
    block->impatience += block->did_work ? busy : IDLE_ROUND;
    block->did_work = false;
    if (block->impatience >= PATIENCE)
        set_aside(block);
    block->ready = queue_take_all(&block->yielded);
}

static void release_barrier(gt_sim_block *block)
{
    block->ready = queue_take_all(&block->at_barrier);
    block->last_votes = block->votes;
    block->votes = 0;
    block->barriers++;
    block->impatience = 0;
    gt_sim_self.steps += block->size;
}

/* With none ready and all started, finds threads that can go on. Those that have exited are not
 * waited for. Leaves `ready` empty only if all have. */
static void find_ready(gt_sim_block *block)
{
    if (block->waiting_warps && gt_sim_warps_release(block))
        return;
    if (block->yielded.head)
        resume_yielded(block);
    else if (block->waiting_warps)
        gt_sim_warps_deadlock(block);
    else if (block->at_barrier.head)
        release_barrier(block);
}

static inline void switch_to_ready(gt_sim_block *block, gt_sim_context *from)
{
    gt_sim_thread *next = block->ready;
    block->ready = next->next;
    gt_sim_self.thread = next;
    threadIdx = next->index;
    if (from != &next->context)
        gt_sim_fiber_switch(from, next->context);
}

/* Points threadIdx at the first thread that has not started. */
static void aim_at_unstarted(const gt_sim_block *block)
{
    gt_sim_self.thread = NULL;
    threadIdx = block->threads[block->started - 1].index;
    if (++threadIdx.x < blockDim.x)
        return;
    threadIdx.x = 0;
    if (++threadIdx.y < blockDim.y)
        return;
    threadIdx.y = 0;
    threadIdx.z++;
}

/* The whole life of a fiber. */
static void run_threads(void)
{
    gt_sim_block *block = gt_sim_self.block;
    void *stack = block->loop_stack;
    for (;;) {
        block->run->grid->loop(block->run->grid->arguments);
        gt_sim_thread *self = gt_sim_self.thread;
        if (self)
            block->warps[self->rank / GT_SIM_WARP_SIZE].alive &=
                ~(1U << self->rank % GT_SIM_WARP_SIZE);
        else
            block->started = block->size;
        block->impatience = 0;
        if (block->ready || block->started == block->size)
            break;
        aim_at_unstarted(block);
        block->loop_stack = stack;
    }
    if (!block->ready)
        find_ready(block);

    gt_sim_context ended;
    gt_sim_stacks_give(block->stacks, stack);
    if (block->ready)
        switch_to_ready(block, &ended);
    block->resumed = NULL;
    gt_sim_fiber_switch(&ended, block->worker);
}

static void start_loop(gt_sim_block *block, gt_sim_context *from)
{
    block->loop_stack = gt_sim_stacks_take(block->stacks);
    gt_sim_fiber_start(from, block->loop_stack, run_threads, GT_SIM_STACK_SIZE);
}

gt_sim_thread *gt_sim_block_adopt(void)
{
    gt_sim_block *block = gt_sim_self.block;
    unsigned rank = current_rank();
    gt_sim_thread *self = &block->threads[rank];
    self->index = threadIdx;
    self->rank = rank;
    block->warps[rank / GT_SIM_WARP_SIZE].alive |= 1U << rank % GT_SIM_WARP_SIZE;
    block->started = rank + 1;
    return gt_sim_self.thread = self;
}

void gt_sim_block_wait(gt_sim_block *block, gt_sim_thread *self)
{
    if (!block->ready && block->started < block->size) {
        aim_at_unstarted(block);
        start_loop(block, &self->context);
        return;
    }
    if (!block->ready)
        find_ready(block);
    switch_to_ready(block, &self->context);
}

gt_sim_block *gt_sim_block_open(gt_sim_stacks *stacks, unsigned capacity)
{
    gt_sim_block *block = gt_sim_alloc(sizeof *block + capacity * sizeof block->threads[0]);
    block->stacks = stacks;
    block->capacity = capacity;
    queue_clear(&block->yielded);
    queue_clear(&block->at_barrier);
    return block;
}

void gt_sim_block_close(gt_sim_block *block)
{
    free(block->shared.bytes);
    free(block);
}

bool gt_sim_block_start(gt_sim_block *block, gt_sim_run *run, uint64_t number, uint3 index)
{
    block->run = run;
    block->number = number;
    block->size = run->block_size;
    block->started = 0;
    block->grid_barriers = 0;
    block->poller = block->size;
    block->takes_turns = false;
    blockIdx = block->index = index;
    threadIdx = (uint3){0};
    gt_sim_self.block = block;
    gt_sim_self.thread = NULL;
    gt_sim_self.polls = 0;
    gt_sim_self.steps += block->size;
    start_loop(block, &block->worker);
    return !block->resumed;
}

bool gt_sim_block_resume(gt_sim_block *block)
{
    blockIdx = block->index;
    gt_sim_self.block = block;
    gt_sim_fiber_switch(&block->worker, block->resumed);
    return !block->resumed;
}

static __attribute__((noinline)) void first_barrier(gt_sim_block *block)
{
    gt_sim_thread *self = gt_sim_block_adopt();
    queue_push(&block->at_barrier, self);
    gt_sim_block_wait(block, self);
}

/* Every path ends in a tail call, so the switch goes straight back into the kernel. */
void __syncthreads(void)
{
    gt_sim_block *block = gt_sim_self.block;
    gt_sim_thread *self = gt_sim_self.thread;
    if (!self) {
        first_barrier(block);
        return;
    }
    queue_push(&block->at_barrier, self);
    if (block->ready)
        switch_to_ready(block, &self->context);
    else
        gt_sim_block_wait(block, self);
}

int __syncthreads_count(int predicate)
{
    gt_sim_block *block = gt_sim_self.block;
    block->votes += predicate != 0;
    __syncthreads();
    return (int)block->last_votes;
}

void gt_sim_yield(void)
{
    gt_sim_block *block = gt_sim_self.block;
    if (!block)
        return;
    gt_sim_thread *self = gt_sim_block_self();
    queue_push(&block->yielded, self);
    gt_sim_block_wait(block, self);
}

void gt_sim_poll(const volatile void *watched)
{
    gt_sim_block *block = gt_sim_self.block;
    if (!block)
        return;
    unsigned rank = current_rank();
    bool same_thread = rank == block->poller, same_place = watched && watched == block->watched;
    block->poller = rank;
    block->watched = watched;
    if (!same_thread)
        return;
    block->did_work |= !same_place;
    gt_sim_yield();
}

void gt_sim_sync_warps(unsigned first, unsigned count)
{
    gt_sim_block *block = gt_sim_self.block;
    /* Groups are aligned powers of two, so no two sizes share a middle warp. */
    gt_sim_warp_state *group = &block->warps[(first + count / 2) / GT_SIM_WARP_SIZE];
    unsigned generation = group->generation;
    if (++group->arrivals == count) {
        group->arrivals = 0;
        group->generation++;
        block->impatience = 0;
    }
    while (group->generation == generation)
        gt_sim_yield();
}

void gt_sim_sync_grid(const char *file, int line)
{
    gt_sim_block *block = gt_sim_self.block;
    gt_sim_run *run = block->run;
    if (!run->grid->cooperative)
        gt_sim_grid_stop(
            &(gt_sim_outcome){GT_SIM_FAULTED, cudaErrorLaunchFailure, "crash", file, line,
                              .what = "a grid barrier without cudaLaunchCooperativeKernel"});
    __syncthreads();
    /* The first thread through speaks for the block, and holds all of it up. */
    if (block->last_grid_barrier == block->barriers)
        return;
    block->last_grid_barrier = block->barriers;
    uint64_t awaited = ++block->grid_barriers * run->block_count;
    atomic_fetch_add(&run->sync_arrivals, 1);
    while (atomic_load(&run->sync_arrivals) < awaited)
        set_aside(block);
}

bool gt_sim_grid_is_cooperative(void)
{
    return gt_sim_self.block && gt_sim_self.block->run->grid->cooperative;
}
