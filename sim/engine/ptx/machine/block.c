#include "block.h"

#include "barriers.h"
#include "core/report.h"
#include "faults.h"
#include "flights.h"
#include "memory.h"
#include "protocol/causes.h"
#include "registers.h"
#include "warp.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* A block whose warps only give way is set aside, in case they wait for another block. That
     * costs memory, so it happens soon only if they plainly do nothing else. */
    PATIENCE = 1024,
    IDLE_ROUND = 512,
    BUSY_ROUND = 1,
    BUSY_ROUND_IN_TURNS = 128,
    /* A small overrun of shared memory goes unnoticed, as it tends to on a GPU. */
    SHARED_SLACK = 4096,
    CACHE_LINE = 64,
};

gt_ptx_block *gt_ptx_block_open(gt_ptx_worker *worker)
{
    gt_ptx_block *block = gt_sim_alloc(sizeof *block);
    block->worker = worker;
    return block;
}

static void drop_local_memory(gt_ptx_block *block)
{
    for (unsigned i = 0; i < block->warp_count; i++)
        free(block->warps[i].local);
    block->warp_count = 0;
}

void gt_ptx_block_close(gt_ptx_block *block)
{
    drop_local_memory(block);
    free(block->memory);
    free(block);
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void reserve_memory(gt_ptx_block *block, size_t size)
{
    if (size <= block->memory_size)
        return;
    free(block->memory);
    block->memory = aligned_alloc(CACHE_LINE, size);
    if (!block->memory)
        gt_sim_fatal("out of memory");
    block->memory_size = size;
    memset(block->memory, 0, size);
}

static void prepare_warp(gt_ptx_warp *warp, const gt_ptx_run *run)
{
    const gt_ptx_program *program = run->program;
    unsigned threads = run->block_size - warp->number * GT_PTX_LANES;
    warp->threads = threads < GT_PTX_LANES ? (1U << threads) - 1 : GT_PTX_ALL_LANES;
    warp->next_ready = UINTPTR_MAX;
    warp->fuel = GT_PTX_FULL_TANK;
    if (program->local_size > GT_PTX_FIRST_LOCAL)
        gt_ptx_local_reserve(warp, program->local_size);
    for (size_t i = 0; i < program->constant_count; i++)
        gt_ptx_fill(warp, program->constants[i], program->constants[i]->value, GT_PTX_ALL_LANES);
    program->prologue->run(program->prologue, warp->registers, GT_PTX_ALL_LANES, warp);
}

static void prepare(gt_ptx_block *block, gt_ptx_run *run)
{
    const gt_ptx_program *program = run->program;
    unsigned count = (run->block_size + GT_PTX_LANES - 1) / GT_PTX_LANES;
    /* An odd number of lines, so that the warps' registers fall in different sets of the cache. */
    size_t stride = round_up(program->register_bytes, CACHE_LINE) | CACHE_LINE;
    size_t shared_size = round_up(program->shared[program->shared_count - 1].offset +
                                      run->grid->shared + SHARED_SLACK,
                                  CACHE_LINE);
    size_t registers = count * sizeof(gt_ptx_warp);
    size_t shared = registers + count * stride + GT_PTX_SHARED_PADDING;
    drop_local_memory(block);
    reserve_memory(block, shared + shared_size + GT_PTX_SHARED_PADDING);
    block->run = run;
    block->prepared_for = run->serial;
    block->counters = block->worker->counters;
    block->warps = memset(block->memory, 0, registers);
    block->warp_count = count;
    block->resting = block->used_barriers = 0;
    block->steps = 0;
    block->checked = NULL;
    memset(block->barriers, 0, sizeof block->barriers);
    for (unsigned i = 0; i < count; i++) {
        gt_ptx_warp *warp = &block->warps[i];
        warp->registers = block->memory + registers + i * stride;
        warp->block = block;
        warp->shared = block->memory + shared;
        warp->shared_size = (uint32_t)shared_size;
        warp->bit = 1U << i;
        warp->number = run->order[i];
        prepare_warp(warp, run);
    }
}

static void empty_stacks(gt_ptx_block *block)
{
    for (unsigned i = 0; i < block->warp_count; i++) {
        for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
            block->warps[i].stack[lane] = block->run->program->local_size;
    }
}

void gt_ptx_block_start(gt_ptx_block *block, uint64_t number, const uint32_t index[3])
{
    gt_ptx_run *run = block->worker->run;
    if (block->prepared_for != run->serial)
        prepare(block, run);
    if (block->used_barriers) { /* with arrivals that nothing waited for */
        memset(block->barriers, 0, sizeof block->barriers);
        block->used_barriers = 0;
    }
    block->number = number;
    for (int axis = 0; axis < 3; axis++)
        block->index[axis] = index[axis];
    block->ready = block->alive = (uint32_t)((UINT64_C(1) << block->warp_count) - 1);
    block->steps += block->warp_count;
    block->impatience = 0;
    block->takes_turns = false;
    const gt_ptx_op *start = run->program->start;
    for (gt_ptx_warp *warp = block->warps, *end = warp + block->warp_count; warp < end; warp++) {
        warp->alive = warp->running.lanes = warp->threads;
        warp->running.at = start;
    }
    if (run->program->has_stack)
        empty_stacks(block);
    if (run->program->is_checked)
        gt_ptx_watch_start(block);
}

static _Noreturn void report_deadlock(gt_ptx_block *block)
{
    unsigned number = 0;
    while (!block->barriers[number].waiting)
        number++;
    gt_ptx_warp *warp = &block->warps[gt_ptx_first_lane(block->barriers[number].waiting)];
    warp->running.at--;
    char name[32] = "wgmma.wait_group";
    if (number < GT_PTX_WARPGROUP_BARRIER)
        snprintf(name, sizeof name, "barrier %u", number);
    gt_ptx_fault(warp, gt_ptx_first_lane(warp->running.lanes), cudaErrorLaunchFailure,
                 GT_CAUSE_BARRIER_DIVERGENCE,
                 "%s waits for threads that have ended or wait somewhere else", name);
}

/* Returns false if it is time for other blocks. */
static bool wake_resting(gt_ptx_block *block)
{
    bool is_busy = false;
    GT_PTX_EACH_LANE(place, block->resting) {
        is_busy |= block->warps[place].has_news;
        block->warps[place].has_news = false;
    }
    if (block->checked && gt_sim_must_restart())
        block->run->stopped = true;
    block->ready = block->resting;
    block->resting = 0;
    block->impatience += !is_busy             ? IDLE_ROUND
                         : block->takes_turns ? BUSY_ROUND_IN_TURNS
                                              : BUSY_ROUND;
    if (block->impatience < PATIENCE)
        return !atomic_load_explicit(&block->run->stopped, memory_order_relaxed);
    block->impatience = 0;
    block->takes_turns = true;
    return false;
}

bool gt_ptx_block_run(gt_ptx_block *block)
{
    for (;;) {
        while (block->ready) {
            gt_ptx_warp *warp = gt_ptx_block_take_warp(block);
            warp->running.at->run(warp->running.at, warp->registers, warp->running.lanes, warp);
        }
        if (!block->alive) {
            if (block->cluster)
                gt_ptx_land_all(block);
            if (block->checked)
                gt_sim_emit_block_end(block->checked);
            return true;
        }
        if (block->barriers[0].waiting == block->alive && !block->used_barriers) {
            if (block->checked)
                gt_ptx_watch_opening(block, 0);
            block->ready = block->alive;
            block->barriers[0].waiting = 0;
            block->steps += block->warp_count;
        } else if (!gt_ptx_barriers_open(block)) {
            if (!block->resting)
                report_deadlock(block);
            if (!wake_resting(block))
                return false;
        }
    }
}
