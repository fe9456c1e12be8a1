#include "barriers.h"

#include "faults.h"
#include "protocol/causes.h"
#include "registers.h"
#include "watch.h"

static void open_barrier(gt_ptx_block *block, unsigned number)
{
    gt_ptx_barrier *barrier = &block->barriers[number];
    if (block->checked)
        gt_ptx_watch_opening(block, number);
    GT_PTX_EACH_LANE(place, barrier->waiting)
        memcpy(block->warps[place].votes, barrier->votes, sizeof barrier->votes);
    block->ready |= barrier->waiting;
    block->steps += (unsigned)__builtin_popcount(barrier->waiting);
    block->used_barriers &= ~(UINT64_C(1) << number);
    *barrier = (gt_ptx_barrier){0};
}

/* Warps that take the interpreter's short cut to barrier 0 are only in `waiting`. */
static unsigned arrivals(const gt_ptx_barrier *barrier)
{
    return barrier->arrived + (unsigned)__builtin_popcount(barrier->waiting);
}

void gt_ptx_run_barrier(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_block *block = warp->block;
    unsigned lane = gt_ptx_first_lane(mask);
    uint32_t number = gt_ptx_source(warp, in, 0)->u32[lane];
    uint32_t threads = gt_ptx_source(warp, in, 1)->u32[lane];
    if (number >= GT_PTX_BARRIERS || number == GT_SIM_CLUSTER_BARRIER || threads % GT_PTX_LANES)
        gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                     "barrier %u for %u threads; a block has barriers 0 to 15, for whole warps",
                     number, threads);
    gt_ptx_barrier *barrier = &block->barriers[number];
    barrier->expected = threads / GT_PTX_LANES;
    block->used_barriers |= UINT64_C(1) << number;
    if (in->variant == GT_PTX_BARRIER_COUNTS) {
        uint32_t agreed = gt_ptx_source(warp, in, 2)->mask;
        barrier->votes[false] += (unsigned)__builtin_popcount(mask & ~agreed);
        barrier->votes[true] += (unsigned)__builtin_popcount(mask & agreed);
    }
    if (in->variant == GT_PTX_BARRIER_GOES_ON) {
        barrier->arrived++;
    } else {
        barrier->waiting |= warp->bit;
        warp->is_held = true;
    }
    if (arrivals(barrier) == barrier->expected)
        open_barrier(block, number);
}

void gt_ptx_run_barrier_votes(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_fill(warp, in->results[0], warp->votes[in->variant], mask);
}

bool gt_ptx_barriers_open(gt_ptx_block *block)
{
    for (uint64_t left = block->used_barriers | 1; left; left &= left - 1) {
        unsigned number = (unsigned)__builtin_ctzll(left);
        const gt_ptx_barrier *barrier = &block->barriers[number];
        bool is_for_all = !barrier->expected || barrier->expected == block->warp_count;
        if (barrier->waiting && (is_for_all ? barrier->waiting == block->alive
                                            : arrivals(barrier) >= barrier->expected)) {
            open_barrier(block, number);
            return true;
        }
    }
    return false;
}
