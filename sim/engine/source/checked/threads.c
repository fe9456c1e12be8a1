#include "threads.h"

#include "access.h"
#include "checks/lanes.h"
#include "core/report.h"
#include "gputest/check_calls.h"
#include "gputest/hand_over.h"
#include "hooks.h"
#include "protocol/causes.h"
#include "shared.h"
#include "source/block.h"
#include "trial.h"

#include <stdlib.h>
#include <string.h>

enum { LANES = GT_SIM_WARP_SIZE, ARGUMENT_ALIGNMENT = 128 };

typedef struct {
    uint32_t waiting; /* lanes in a warp function that has not been seen to end */
    unsigned phase;   /* of its barriers with other warps */
    uint32_t masks[LANES], met[LANES];
    /* Where each waiting lane is. */
    const gt_sim_frame *frames[LANES];
    uintptr_t stack_tops[LANES];
} warp_meetings;

typedef struct gt_sim_hooked_block {
    gt_sim_checked_block *checked;
    unsigned running;     /* threads that have not ended */
    uint64_t barriers;    /* the engine's count, when last seen */
    uintptr_t first_path; /* what tells the next barrier from others, or 0 if none has come */
    gt_sim_shared_snapshot *snapshot; /* while it is set aside */
    warp_meetings warps[GT_SIM_MAX_WARPS];
    struct gt_sim_hooked_block *next;
} hooked_block;

static hooked_block *blocks; /* all that there are; those that do not run have no threads */
static hooked_block *current;
static unsigned grid_barriers;
static bool has_returned; /* the running thread, since it last waited */

void gt_sim_threads_end_launch(void)
{
    gt_sim_now.thread = NULL;
    grid_barriers = 0;
    current = NULL;
    while (blocks && (blocks->next || blocks->running)) {
        hooked_block *block = blocks;
        blocks = block->next;
        free(block->snapshot);
        free(block);
    }
}

static void set_current(hooked_block *block)
{
    if (current && current->running)
        current->snapshot = gt_sim_shared_save_all();
    current = block;
}

static hooked_block *idle_block(void)
{
    if (current && !current->running)
        return current;
    if (!current && blocks)
        return blocks;
    hooked_block *block = calloc(1, sizeof *block);
    if (!block)
        gt_sim_fatal("out of memory");
    block->next = blocks;
    return blocks = block;
}

static void begin_block(void)
{
    hooked_block *block = idle_block();
    set_current(block);
    block->checked = gt_sim_emit_block_begin(0, gt_sim_self.block->number, NULL, NULL);
    block->running = gt_sim_self.block->size;
    block->barriers = gt_sim_self.block->barriers;
    block->first_path = 0;
    for (unsigned first = 0; first < block->running; first += LANES)
        block->warps[first / LANES].waiting = 0;
    gt_sim_shared_begin_block();
}

/* The first step of a thread that has waited. Its block may have been set aside meanwhile. */
static inline void return_to_block(hooked_block *block)
{
    if (block == current)
        return;
    set_current(block);
    gt_sim_shared_restore_all(block->snapshot);
    block->snapshot = NULL;
}

/* The last. */
static inline void run(gt_sim_checked_thread *thread)
{
    has_returned = false;
    gt_sim_now.thread = thread;
}

static inline void run_thread(gt_sim_checked_thread *thread, void (*body)(void *), void *arguments)
{
    unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (rank == gt_sim_self.block->first_rank)
        begin_block();
    hooked_block *block = current;
    *thread = (gt_sim_checked_thread){
        {block->checked, rank / LANES, .mask = 1U << rank % LANES}, block, .rank = rank};
    run(thread);
    body(arguments);
    gt_sim_access_pause();
    gt_sim_emit_exit(&thread->lane, has_returned ? GT_SIM_ALL_LANES : 0);
    if (!--block->running)
        gt_sim_emit_block_end(block->checked);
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

__attribute__((noinline)) static void announce_arrival(const gt_sim_frame *frame, uintptr_t path)
{
    gt_sim_lanes lane = gt_sim_lane_at(gt_sim_hook_site_get(path, frame));
    if (!current->first_path)
        current->first_path = path;
    gt_sim_emit_barrier_arrival(&lane);
}

static inline void arrive(const gt_sim_frame *frame, uintptr_t path)
{
    gt_sim_access_pause();
    if (__builtin_expect(current->first_path != path, 0))
        announce_arrival(frame, path);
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
        current->first_path = 0;
        gt_sim_emit_barrier_release(current->checked);
    }
    run(thread);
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
        gt_sim_emit_grid_barrier_release();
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
    run(thread);
}

/* The first thread to go on ends the phase for all of them. */
void gt_sim_checked_sync_warps(unsigned first, unsigned count)
{
    gt_sim_checked_thread *thread = pause_thread();
    if (!thread) {
        gt_sim_sync_warps(first, count);
        return;
    }
    hooked_block *block = thread->block;
    uintptr_t name = (uintptr_t)&block->warps[first / LANES] + count / LANES;
    unsigned phase = block->warps[thread->lane.warp].phase;
    gt_sim_emit_arrive(&thread->lane, block->checked, name);
    gt_sim_sync_warps(first, count);
    go_on(thread);
    if (phase == block->warps[thread->lane.warp].phase) {
        gt_sim_emit_phase_end(block->checked, name);
        for (unsigned warp = first / LANES;
             warp < (first + count) / LANES && warp < GT_SIM_MAX_WARPS; warp++)
            block->warps[warp].phase++;
    }
    gt_sim_emit_wait(&thread->lane, block->checked, name);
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

/* The first lane to go on after a warp function notes who took part. Lanes do not run in step
 * here, so every warp function orders their accesses. */
static void end_meeting(warp_meetings *warp, gt_sim_lanes lane)
{
    lane.mask = warp->masks[gt_sim_first_lane(lane.mask)] & warp->waiting;
    GT_SIM_EACH_LANE(member, lane.mask)
        warp->met[member] = lane.mask;
    warp->waiting &= ~lane.mask;
    gt_sim_emit_warp_barrier(&lane);
}

static void announce_masks(const gt_sim_frame *frame, uint32_t met, uint32_t mask, unsigned source)
{
    gt_sim_lanes lane = gt_sim_lane_at(gt_sim_hook_site_deep(frame, gt_sim_stack_top()));
    uint32_t masks[LANES], sources[LANES];
    masks[gt_sim_first_lane(lane.mask)] = mask;
    sources[gt_sim_first_lane(lane.mask)] = source;
    gt_sim_emit_warp_masks(&lane, met, masks, sources, false);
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
    unsigned lane = thread->rank % LANES;
    warp_meetings *warp = &thread->block->warps[thread->lane.warp];
    warp->frames[lane] = GT_SIM_THIS_FRAME;
    warp->stack_tops[lane] = gt_sim_stack_top();
    warp->waiting |= 1U << lane;
    warp->masks[lane] = mask | 1U << lane;
    value = gt_sim_warp(op, mask, value, source);
    go_on(thread);
    if (warp->waiting >> lane & 1)
        end_meeting(warp, thread->lane);
    if (warp->met[lane] != mask)
        announce_masks(GT_SIM_THIS_FRAME, warp->met[lane], mask,
                       op == GT_SIM_WARP_SHUFFLE ? source : lane);
    return value;
}

bool gt_sim_threads_explain(const gt_sim_outcome *outcome)
{
    dim3 size = gt_sim_now.grid->threads;
    unsigned rank = (outcome->thread.z * size.y + outcome->thread.y) * size.x + outcome->thread.x;
    const warp_meetings *warp = &gt_sim_now.thread->block->warps[rank / LANES];
    if (!outcome->cause || strcmp(outcome->cause, GT_CAUSE_BARRIER_DIVERGENCE) != 0 ||
        !(warp->waiting >> rank % LANES & 1))
        return false;
    gt_sim_lanes lane = gt_sim_lane_at(
        gt_sim_hook_site_deep(warp->frames[rank % LANES], warp->stack_tops[rank % LANES]));
    lane.warp = rank / LANES;
    lane.mask = 1U << rank % LANES;
    return gt_sim_emit_warp_deadlock(&lane, outcome->what);
}
