#include "faults.h"

#include <stdarg.h>
#include <stdio.h>

/* A function that recurs keeps only its latest link, so the chain of calls may not end. */
enum { DEEPEST_CALL = 64 };

uint3 gt_ptx_thread_index(const gt_ptx_warp *warp, unsigned lane)
{
    dim3 size = warp->block->run->grid->threads;
    unsigned rank = warp->number * GT_PTX_LANES + lane, row = rank / size.x;
    return (uint3){rank % size.x, row % size.y, row / size.y};
}

const gt_ptx_instruction *gt_ptx_call_into(const gt_ptx_warp *warp, const gt_ptx_routine *routine,
                                           unsigned lane)
{
    if (!routine->enter)
        return NULL;
    uint32_t link = gt_ptx_result(warp, routine->enter, GT_PTX_LINK)->u32[lane];
    return warp->block->run->program->ops[link].instruction;
}

const gt_sim_location *gt_ptx_users_location(const gt_ptx_warp *warp, unsigned lane)
{
    const gt_ptx_instruction *innermost = warp->running.at->instruction, *in = innermost;
    const gt_sim_location *own = innermost->site.location;
    for (int depth = 0; in && depth < DEEPEST_CALL; depth++) {
        for (const gt_sim_location *at = in->site.location; at; at = at->inlined_at) {
            if (at->file && !at->is_library)
                return at;
        }
        in = gt_ptx_call_into(warp, in->routine, lane);
    }
    return own;
}

void gt_ptx_abandon(gt_ptx_warp *warp)
{
    longjmp(warp->block->worker->escape, 1);
}

void gt_ptx_stop(gt_ptx_warp *warp, unsigned lane, gt_sim_outcome *outcome)
{
    const gt_ptx_block *block = warp->block;
    const gt_sim_location *at = gt_ptx_users_location(warp, lane);
    if (!outcome->file && at) {
        outcome->file = at->file;
        outcome->line = at->line;
    }
    outcome->block = (uint3){block->index[0], block->index[1], block->index[2]};
    outcome->thread = gt_ptx_thread_index(warp, lane);
    if (!atomic_exchange(&block->run->stopped, true))
        *block->run->outcome = *outcome;
    gt_ptx_abandon(warp);
}

void gt_ptx_fault(gt_ptx_warp *warp, unsigned lane, cudaError_t error, const char *cause,
                  const char *format, ...)
{
    gt_sim_outcome outcome = {GT_SIM_FAULTED, error, .cause = cause};
    va_list args;
    va_start(args, format);
    vsnprintf(outcome.what, sizeof outcome.what, format, args);
    va_end(args);
    gt_ptx_stop(warp, lane, &outcome);
}

void gt_ptx_run_unsupported(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_sim_outcome outcome = {.ending = GT_SIM_UNSUPPORTED};
    snprintf(outcome.what, sizeof outcome.what,
             "%s; run this on a GPU, or leave it out under '#ifndef GPUTEST_SIM'",
             (const char *)in->data);
    gt_ptx_stop(warp, gt_ptx_first_lane(mask), &outcome);
}
