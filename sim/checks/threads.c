/* Runs a checked kernel's threads, and wraps each call in which one may wait. */
#include "threads.h"

#include "access.h"
#include "checker.h"
#include "gputest/check_calls.h"
#include "gputest/hand_over.h"
#include "hooks.h"
#include "shared.h"
#include "source/block.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = GT_SIM_WARP_SIZE, ARGUMENT_ALIGNMENT = 128 };

struct gt_sim_now gt_sim_now;

static gt_sim_checked_block *blocks; /* all that there are; those that do not run have no threads */
static gt_sim_checked_block *current;
static unsigned grid_barriers;
static bool has_returned; /* the running thread, since it last waited */

void gt_sim_threads_begin_launch(const gt_sim_grid *grid)
{
    gt_sim_now.grid = grid;
    grid_barriers = 0;
}

void gt_sim_threads_end_launch(void)
{
    gt_sim_now = (struct gt_sim_now){.sees_all = gt_sim_now.sees_all};
    current = NULL;
    while (blocks && (blocks->next || blocks->running)) {
        gt_sim_checked_block *block = blocks;
        blocks = block->next;
        free(block->snapshot);
        free(block->order);
        free(block);
    }
}

static void set_current(gt_sim_checked_block *block)
{
    if (current && current->running)
        current->snapshot = gt_sim_shared_save_all();
    current = block;
}

static gt_sim_checked_block *idle_block(void)
{
    if (current && !current->running)
        return current;
    if (!current && blocks)
        return blocks;
    gt_sim_checked_block *block = calloc(1, sizeof *block);
    if (!block)
        gt_sim_fatal("out of memory");
    block->next = blocks;
    return blocks = block;
}

static void begin_block(void)
{
    gt_sim_checked_block *block = idle_block();
    set_current(block);
    block->number = gt_sim_self.block->number;
    block->running = gt_sim_self.block->size;
    block->barriers = gt_sim_self.block->barriers;
    block->has_passed_barrier = false;
    block->first_path = 0;
    block->quitter = -1;
    for (unsigned first = 0; first < block->running; first += LANES) {
        gt_sim_checked_lanes *lanes = &block->warps[first / LANES];
        lanes->waiting = lanes->fell_off = 0;
        lanes->exited = ~gt_sim_block_lanes(gt_sim_self.block, first);
    }
    gt_sim_order_begin_block(&block->order, block->number);
    gt_sim_shared_begin_block();
}

/* The first step of a thread that has waited. Its block may have been set aside meanwhile. */
static inline void return_to_block(gt_sim_checked_block *block)
{
    if (block == current)
        return;
    set_current(block);
    gt_sim_shared_restore_all(block->snapshot);
    block->snapshot = NULL;
    gt_sim_order_resume_block(block->order);
}

/* The last. */
static inline void run(gt_sim_checked_thread *thread, unsigned rank)
{
    has_returned = false;
    gt_sim_now.thread = thread;
    gt_sim_order_run(rank);
}

static inline void run_thread(gt_sim_checked_thread *thread, void (*body)(void *), void *arguments)
{
    unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (!rank)
        begin_block();
    gt_sim_checked_block *block = current;
    *thread = (gt_sim_checked_thread){.block = block, .rank = rank};
    run(thread, rank);
    body(arguments);
    gt_sim_access_pause();
    gt_sim_checked_lanes *lanes = &block->warps[rank / LANES];
    lanes->exited |= 1U << rank % LANES;
    lanes->fell_off |= (unsigned)!has_returned << rank % LANES;
    block->running--;
    if (block->has_passed_barrier && !has_returned)
        gt_sim_barriers_see_end(thread);
}

/* Most are a few words, for which a call of memcpy costs more than the copy. */
static inline void copy_arguments(char *to, const char *from, size_t size)
{
    if (size < 16 || size > 32) {
        memcpy(to, from, size);
        return;
    }
    memcpy(to, from, 16);
    memcpy(to + size - 16, from + size - 16, 16);
}

void gt_sim_check_threads(const void *arguments, size_t size, void (*body)(void *))
{
    gt_sim_checked_thread thread;
    char *room = __builtin_alloca(size + ARGUMENT_ALIGNMENT);
    char *own = room + -(uintptr_t)room % ARGUMENT_ALIGNMENT;
    for (;;) {
        copy_arguments(own, arguments, size);
        run_thread(&thread, body, own);
        if (gt_sim_self.thread) {
            gt_sim_thread_exit();
        } else if (++threadIdx.x == blockDim.x) {
            threadIdx.x = 0;
            if (++threadIdx.y < blockDim.y)
                continue;
            threadIdx.y = 0;
            if (++threadIdx.z == blockDim.z)
                return;
        }
    }
}

/* NULL on the host, and in a kernel without checks that calls a function with them. */
static inline gt_sim_checked_thread *this_thread(void)
{
    return gt_sim_self.block ? gt_sim_now.thread : NULL;
}

void gt_sim_check_return(void)
{
    if (this_thread())
        has_returned = true;
}

static inline gt_sim_waiter waiter_at(const gt_sim_frame *frame)
{
    return (gt_sim_waiter){gt_sim_now.thread->rank, frame, gt_sim_stack_top()};
}

static inline void arrive(const gt_sim_frame *frame, uintptr_t path)
{
    gt_sim_access_pause();
    if (__builtin_expect(current->first_path != path, 0))
        gt_sim_barriers_see_arrival(current, frame, path);
}

/* Our headers wrap the other barriers, in up to two calls. A kernel's body has two callers on its
 * own stack. */
static inline void arrive_wrapped(const gt_sim_frame *frame)
{
    const gt_sim_frame *caller = gt_sim_frame_caller(frame);
    arrive(frame, gt_sim_frame_pc(frame) + (gt_sim_frame_pc(caller) << 16) +
                      (gt_sim_frame_pc(gt_sim_frame_caller(caller)) << 32));
}

static inline void pass_barrier(gt_sim_checked_thread *thread)
{
    if (__builtin_expect(current->barriers != gt_sim_self.block->barriers, 0)) {
        current->barriers = gt_sim_self.block->barriers;
        current->has_passed_barrier = true;
        current->first_path = 0;
        gt_sim_order_pass_barrier();
    }
    run(thread, gt_sim_self.thread->rank);
}

/* Only the thread that is in the engine can have its block set aside. */
__attribute__((noinline)) static void wait_in_engine(gt_sim_checked_thread *thread)
{
    gt_sim_barrier();
    return_to_block(thread->block);
}

void gt_sim_checked_barrier(void)
{
    gt_sim_checked_thread *thread = gt_sim_now.thread;
    const gt_sim_frame *frame = GT_SIM_THIS_FRAME;
    if (__builtin_expect(!thread || gt_sim_trial_is_running, 0)) {
        if (!thread)
            gt_sim_barrier();
        return;
    }
    arrive(frame, gt_sim_frame_pc(frame));
    if (!gt_sim_try_barrier())
        wait_in_engine(thread);
    pass_barrier(thread);
}

int gt_sim_checked_barrier_count(int predicate)
{
    gt_sim_checked_thread *thread = this_thread();
    if (!thread)
        return gt_sim_barrier_count(predicate);
    if (gt_sim_trial_is_running && !predicate)
        return 0;
    arrive_wrapped(GT_SIM_THIS_FRAME);
    int count = gt_sim_barrier_count(predicate);
    return_to_block(thread->block);
    pass_barrier(thread);
    return count;
}

void gt_sim_checked_sync_grid(const char *file, int line)
{
    gt_sim_checked_thread *thread = this_thread();
    if (thread)
        arrive_wrapped(GT_SIM_THIS_FRAME);
    gt_sim_sync_grid(file, line);
    if (!thread)
        return;
    return_to_block(thread->block);
    if (++thread->grid_barriers > grid_barriers) {
        grid_barriers = thread->grid_barriers;
        gt_sim_order_pass_grid_barrier();
    }
    pass_barrier(thread);
}

static gt_sim_checked_thread *pause_thread(void)
{
    gt_sim_checked_thread *thread = this_thread();
    if (thread)
        gt_sim_access_pause();
    return thread;
}

static void go_on(gt_sim_checked_thread *thread)
{
    if (!thread)
        return;
    return_to_block(thread->block);
    run(thread, thread->rank);
}

void gt_sim_checked_sync_warps(unsigned first, unsigned count)
{
    gt_sim_checked_thread *thread = pause_thread();
    gt_sim_sync_warps(first, count);
    if (!thread)
        return;
    return_to_block(thread->block);
    gt_sim_order_meet_warps(thread->rank / LANES, first / LANES, count / LANES);
    run(thread, thread->rank);
}

void gt_sim_checked_poll(const volatile void *watched)
{
    gt_sim_checked_thread *thread = pause_thread();
    gt_sim_poll(watched);
    go_on(thread);
}

void gt_sim_checked_yield(void)
{
    gt_sim_checked_thread *thread = pause_thread();
    gt_sim_yield();
    go_on(thread);
}

/* The first lane to go on after a warp function notes who took part. */
static void end_meeting(gt_sim_checked_lanes *lanes, unsigned rank)
{
    unsigned group = lanes->masks[rank % LANES] & lanes->waiting;
    for (unsigned rest = group; rest; rest &= rest - 1)
        lanes->groups[__builtin_ctz(rest)] = group;
    lanes->waiting &= ~group;
    gt_sim_order_meet(rank / LANES, group, (group | lanes->exited) == ~0U);
}

uint64_t gt_sim_checked_warp(gt_sim_warp_op op, unsigned mask, uint64_t value, unsigned source)
{
    gt_sim_checked_thread *thread = pause_thread();
    /* Lanes that merely run side by side are promised nothing. */
    if (!thread || op == GT_SIM_WARP_CONVERGE) {
        value = gt_sim_warp(op, mask, value, source);
        go_on(thread);
        return value;
    }
    unsigned rank = thread->rank, lane = rank % LANES;
    gt_sim_checked_lanes *lanes = &thread->block->warps[rank / LANES];
    gt_sim_waiter waiter = thread->block->in_warp[rank] = waiter_at(GT_SIM_THIS_FRAME);
    lanes->waiting |= 1U << lane;
    lanes->masks[lane] = mask | 1U << lane;
    value = gt_sim_warp(op, mask, value, source);
    return_to_block(thread->block);
    if (lanes->waiting >> lane & 1)
        end_meeting(lanes, rank);
    run(thread, thread->rank);
    gt_sim_masks_see_call(waiter, mask, op == GT_SIM_WARP_SHUFFLE ? source % LANES : lane);
    return value;
}

gt_sim_place gt_sim_launch_place(void)
{
    const gt_sim_kernel *kernel = gt_sim_now.grid->kernel;
    return gt_sim_is_users_file(kernel->file) ? gt_sim_place_at(kernel->file, kernel->line)
                                              : (gt_sim_place){0};
}

gt_sim_place gt_sim_waiter_place(gt_sim_waiter waiter, uintptr_t *pc)
{
    gt_sim_trace trace;
    gt_sim_trace_frames(&trace, waiter.frame, waiter.stack_top);
    gt_sim_place place = gt_sim_trace_place(&trace, pc);
    return place.file ? place : gt_sim_launch_place();
}

static void add_index(gt_sim_name *name, const char *what, uint64_t number, dim3 size)
{
    size_t length = strlen(name->text);
    snprintf(name->text + length, sizeof name->text - length, "%s (%u,%u,%u)", what,
             (unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
             (unsigned)(number / size.x / size.y));
}

gt_sim_name gt_sim_thread_name(unsigned rank)
{
    gt_sim_name name = {""};
    add_index(&name, "thread", rank, gt_sim_now.grid->threads);
    return name;
}

gt_sim_name gt_sim_full_name(uint64_t block, unsigned rank)
{
    gt_sim_name name = {""};
    add_index(&name, "block", block, gt_sim_now.grid->blocks);
    add_index(&name, ", thread", rank, gt_sim_now.grid->threads);
    return name;
}

void gt_sim_finding_name_thread(gt_sim_finding *finding, unsigned rank)
{
    gt_sim_finding_say(finding, "in kernel '%s', %s", gt_sim_now.grid->kernel->name,
                       gt_sim_full_name(gt_sim_now.thread->block->number, rank).text);
}
