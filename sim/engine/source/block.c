#include "block.h"

#include "core/budget.h"
#include "core/report.h"
#include "core/schedule.h"
#include "protocol/causes.h"
#include "warp.h"

#include <stdlib.h>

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

/* Adds a chain of threads that are already linked. */
static void queue_add(gt_sim_queue *queue, gt_sim_thread *first, gt_sim_thread *last)
{
    *queue->tail = first;
    queue->tail = &last->next;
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

/* Takes the running thread out of the plain loop. */
static inline gt_sim_thread *adopt(gt_sim_block *block)
{
    unsigned rank = current_rank();
    gt_sim_thread *self = &block->threads[rank];
    /* Copied as a whole, the read would stall on the loop's recent store to x. */
    self->index = (uint3){*(volatile unsigned *)&threadIdx.x, threadIdx.y, threadIdx.z};
    self->rank = (uint16_t)rank;
    self->stack = block->loop_stack;
    block->warps[rank / GT_SIM_WARP_SIZE].alive |= 1U << rank % GT_SIM_WARP_SIZE;
    block->started = rank + 1;
    gt_sim_self.row_end = 0;
    return gt_sim_self.thread = self;
}

void gt_sim_block_notice(gt_sim_block *block, gt_sim_thread *end)
{
    for (gt_sim_thread *passed = block->resumed_thread; passed != end; passed = passed->next) {
        if (passed->op & GT_SIM_UNNOTICED) {
            passed->op &= ~GT_SIM_UNNOTICED;
            gt_sim_block_wait_in_warp(block, passed);
        } else {
            queue_add(&block->at_barrier, passed, passed);
        }
    }
    block->resumed_thread = end;
    gt_sim_self.unnoticed = false;
}

static inline void catch_up(gt_sim_block *block, gt_sim_thread *self)
{
    block->ready = self->next;
    if (block->resumed_thread != self)
        gt_sim_block_notice(block, self);
}

gt_sim_thread *gt_sim_block_enter(gt_sim_block *block)
{
    if (!gt_sim_self.thread)
        return adopt(block);
    catch_up(block, gt_sim_self.thread);
    return gt_sim_self.thread;
}

static void set_aside(gt_sim_block *block)
{
    gt_sim_thread *self = gt_sim_self.thread;
    uint3 index = threadIdx;
    block->takes_turns = true;
    block->impatience = 0;
    gt_sim_fiber_switch(&block->resumed, &block->worker);
    gt_sim_self.thread = self;
    gt_sim_self.row_end = 0;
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
    block->passed_barrier = true;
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

static inline gt_sim_thread *take_ready(gt_sim_block *block)
{
    gt_sim_thread *next = block->ready;
    block->resumed_thread = next;
    threadIdx = next->index;
    gt_sim_self.row_end = 0;
    return gt_sim_self.thread = next;
}

/* Points threadIdx at the first thread that has not started. */
static inline void aim_at_unstarted(const gt_sim_block *block)
{
    if (gt_sim_self.thread != &block->threads[block->started - 1])
        threadIdx = block->threads[block->started - 1].index;
    gt_sim_self.thread = NULL;
    if (++threadIdx.x < blockDim.x)
        return;
    threadIdx.x = 0;
    if (++threadIdx.y < blockDim.y)
        return;
    threadIdx.y = 0;
    threadIdx.z++;
}

static _Noreturn void run_threads(void);

static inline void start_loop(gt_sim_block *block, gt_sim_context *from)
{
    block->loop_stack = gt_sim_stacks_take(block->stacks);
    gt_sim_self.row_end = blockDim.x;
    gt_sim_fiber_start(from, block->loop_stack, run_threads);
}

static inline _Noreturn void end_fiber(gt_sim_block *block, void *stack)
{
    bool has_unstarted = block->started < block->size;
    block->impatience = 0;
    if (!block->ready && !has_unstarted)
        find_ready(block);
    /* Only now, since the block may have been set aside above while it still ran on this stack. */
    gt_sim_stacks_give(block->stacks, stack);
    if (block->ready)
        gt_sim_fiber_jump(&take_ready(block)->context);
    if (has_unstarted) {
        aim_at_unstarted(block);
        start_loop(block, &block->resumed); /* which nothing resumes */
    }
    block->ended = true;
    gt_sim_fiber_jump(&block->worker);
}

static bool is_reordered(const gt_sim_block *block)
{
    return !block->run->blocks.order.is_usual && block->size > GT_SIM_WARP_SIZE;
}

static void line_up_warps(gt_sim_block *block)
{
    uint8_t order[GT_SIM_MAX_WARPS];
    unsigned count = (block->size + GT_SIM_WARP_SIZE - 1) / GT_SIM_WARP_SIZE;
    gt_sim_schedule_warps(order, count);
    block->first_rank = order[0] * GT_SIM_WARP_SIZE;
    gt_sim_thread **link = &block->ready;
    for (unsigned i = 0; i < count; i++) {
        unsigned first = order[i] * GT_SIM_WARP_SIZE;
        for (unsigned rank = first; rank < first + GT_SIM_WARP_SIZE && rank < block->size; rank++) {
            *link = &block->threads[rank];
            link = &block->threads[rank].next;
        }
    }
    *link = NULL;
}

/* The plain loop knows only one order, so each thread leaves it before it enters the kernel. */
static void await_turn(gt_sim_block *block)
{
    gt_sim_thread *self = adopt(block);
    if (block->started == block->size)
        line_up_warps(block);
    gt_sim_block_wait(block, self);
    threadIdx = self->index;
}

static void run_threads(void)
{
    gt_sim_block *block = gt_sim_self.block;
    if (is_reordered(block))
        await_turn(block);
    block->run->entry->loop(block->run->grid->parameters);
    block->started = block->size;
    end_fiber(block, block->loop_stack);
}

static inline void keep_fiber(gt_sim_block *block, gt_sim_thread *self)
{
    self->next = block->kept;
    block->kept = self;
    block->kept_count++;
    block->impatience = 0;
    if (!block->ready)
        find_ready(block);
    block->ended = !block->ready;
    gt_sim_fiber_switch(&self->context,
                        block->ended ? &block->worker : &take_ready(block)->context);
}

void gt_sim_thread_exit(void)
{
    gt_sim_block *block = gt_sim_self.block;
    gt_sim_thread *self = gt_sim_self.thread;
    block->warps[self->rank / GT_SIM_WARP_SIZE].alive &= ~(1U << self->rank % GT_SIM_WARP_SIZE);
    catch_up(block, self);
    if (block->passed_barrier && !is_reordered(block))
        keep_fiber(block, self);
    else
        end_fiber(block, self->stack);
}

static inline void take_turns(gt_sim_block *block, gt_sim_thread *self)
{
    if (!block->ready && block->started < block->size) {
        aim_at_unstarted(block);
        start_loop(block, &self->context);
        return;
    }
    if (!block->ready)
        find_ready(block);
    if (!block->ready) /* `self` waits in some queue, so there is always one */
        __builtin_unreachable();
    const gt_sim_thread *next = take_ready(block);
    if (next != self)
        gt_sim_fiber_switch(&self->context, &next->context);
}

void gt_sim_block_wait(gt_sim_block *block, gt_sim_thread *self)
{
    take_turns(block, self);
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

void gt_sim_block_dismiss(gt_sim_block *block)
{
    for (; block->kept; block->kept = block->kept->next)
        gt_sim_stacks_give(block->stacks, block->kept->stack);
    block->kept_count = 0;
}

void gt_sim_block_close(gt_sim_block *block)
{
    gt_sim_block_dismiss(block);
    free(block->shared.bytes);
    free(block);
}

static void resume_kept(gt_sim_block *block)
{
    gt_sim_thread *last = &block->threads[block->size - 1];
    for (gt_sim_thread *thread = block->threads; thread < last; thread++)
        thread->next = thread + 1;
    last->next = NULL;
    for (unsigned first = 0; first < block->size; first += GT_SIM_WARP_SIZE)
        block->warps[first / GT_SIM_WARP_SIZE].alive = gt_sim_block_lanes(block, first);
    block->kept = NULL;
    block->kept_count = 0;
    block->started = block->size;
    block->ready = block->threads;
    gt_sim_fiber_switch(&block->worker, &take_ready(block)->context);
}

bool gt_sim_block_start(gt_sim_block *block, gt_sim_run *run, uint64_t number, uint3 index)
{
    block->run = run;
    block->number = number;
    block->size = run->block_size;
    block->started = block->first_rank = 0;
    block->grid_barriers = 0;
    block->poller = block->size;
    block->takes_turns = block->ended = block->passed_barrier = false;
    blockIdx = block->index = index;
    threadIdx = (uint3){0};
    gt_sim_self.block = block;
    gt_sim_self.thread = NULL;
    gt_sim_self.polls = 0;
    gt_sim_self.unnoticed = false;
    gt_sim_self.steps += block->size;
    if (block->kept_count == block->size) {
        resume_kept(block);
    } else {
        gt_sim_block_dismiss(block);
        start_loop(block, &block->worker);
    }
    return block->ended;
}

bool gt_sim_block_resume(gt_sim_block *block)
{
    blockIdx = block->index;
    gt_sim_self.block = block;
    gt_sim_fiber_switch(&block->worker, &block->resumed);
    return block->ended;
}

/* It ends in a tail call, so the switch back goes straight into the kernel. */
void gt_sim_barrier(void)
{
    gt_sim_block *block = gt_sim_self.block;
    if (gt_sim_self.unnoticed)
        gt_sim_block_notice(block, gt_sim_self.thread);
    gt_sim_thread *self = gt_sim_self.thread, *first = block->resumed_thread;
    if (self)
        block->ready = self->next;
    else
        first = self = adopt(block);
    queue_add(&block->at_barrier, first, self);
    take_turns(block, self);
}

int gt_sim_barrier_count(int predicate)
{
    gt_sim_block *block = gt_sim_self.block;
    block->votes += predicate != 0;
    gt_sim_barrier();
    return (int)block->last_votes;
}

void gt_sim_yield(void)
{
    gt_sim_block *block = gt_sim_self.block;
    if (!block)
        return;
    gt_sim_thread *self = gt_sim_block_enter(block);
    queue_add(&block->yielded, self, self);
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
    if (block->run->workers > 1)
        gt_sim_budget_note_waiting();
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
            &(gt_sim_outcome){GT_SIM_FAULTED, cudaErrorLaunchFailure, GT_CAUSE_CRASH, file, line,
                              .what = "a grid barrier without cudaLaunchCooperativeKernel"});
    gt_sim_barrier();
    /* The first thread through speaks for the block, and holds all of it up. */
    if (block->last_grid_barrier == block->barriers)
        return;
    block->last_grid_barrier = block->barriers;
    uint64_t awaited = ++block->grid_barriers * run->blocks.count;
    atomic_fetch_add(&run->sync_arrivals, 1);
    while (atomic_load(&run->sync_arrivals) < awaited)
        set_aside(block);
}

bool gt_sim_grid_is_cooperative(void)
{
    return gt_sim_self.block && gt_sim_self.block->run->grid->cooperative;
}
