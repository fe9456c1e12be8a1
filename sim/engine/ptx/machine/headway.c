#include "headway.h"

#include "charges.h"
#include "core/progress.h"
#include "faults.h"
#include "registers.h"

#include <string.h>

enum {
    TURNS_BETWEEN_LOOKS = 1 << 15,
    TURNS_FOR_GIVING_WAY = 1 << 9, /* a warp that polls gives way after only a few */
    /* A GPU would take hours over a longer loop, whose bound has more likely wrapped. */
    DISTANCE_BITS = 40,
    /* A counter that is compared with random values reaches a new low now and then. */
    CONVINCING_STREAK = 3,
};

typedef struct {
    uint64_t levels[GT_PTX_HEADWAY_LEVELS];
    unsigned count;
} remainder;

static int64_t value_of(const gt_ptx_warp *warp, const gt_ptx_counted_loop *loop,
                        const gt_ptx_register *reg, unsigned lane)
{
    uint64_t bits = gt_ptx_get(warp, reg, lane);
    if (reg->width == GT_PTX_DWORD && loop->comparison >= GT_PTX_OP_EQ64)
        return (int64_t)bits;
    return loop->comparison == GT_PTX_OP_LT_U32 ? (int64_t)(uint32_t)bits : (int32_t)bits;
}

static uint64_t distance_of(const gt_ptx_warp *warp, const gt_ptx_counted_loop *loop, unsigned lane)
{
    uint64_t counter = (uint64_t)value_of(warp, loop, loop->counter, lane);
    uint64_t bound = (uint64_t)value_of(warp, loop, loop->bound, lane);
    bool is_below =
        loop->comparison == GT_PTX_OP_LT_U64 ? counter < bound : (int64_t)counter < (int64_t)bound;
    return is_below ? bound - counter : counter - bound;
}

/* Later code has less left to do. */
static void add_level(remainder *left, uint32_t position, uint64_t distance)
{
    if (left->count < GT_PTX_HEADWAY_LEVELS && !(distance >> DISTANCE_BITS))
        left->levels[left->count++] = (uint64_t)~position << DISTANCE_BITS | distance;
}

static void add_levels(remainder *left, const gt_ptx_warp *warp, const gt_ptx_instruction *in,
                       unsigned lane, int depth)
{
    const gt_ptx_instruction *call = depth ? gt_ptx_call_into(warp, in->routine, lane) : NULL;
    if (call) {
        add_levels(left, warp, call, lane, depth - 1);
        add_level(left, call->position, 0);
    }
    for (size_t i = 0; i < in->routine->loop_count; i++) {
        const gt_ptx_counted_loop *loop = &in->routine->loops[i];
        if (in->position >= loop->first && in->position <= loop->last)
            add_level(left, loop->first, distance_of(warp, loop, lane));
    }
}

static bool is_new_low(gt_ptx_warp *warp, unsigned lane)
{
    const gt_ptx_op *op = warp->running.at;
    while (op->instruction->operation == GT_PTX_OP_LABEL) /* whose position counts ops */
        op++;
    remainder left = {0};
    memset(left.levels, UINT8_MAX, sizeof left.levels);
    add_levels(&left, warp, op->instruction, lane, GT_PTX_HEADWAY_LEVELS);
    uint64_t *least = warp->headway.least;
    unsigned level = 0;
    while (level + 1 < GT_PTX_HEADWAY_LEVELS && left.levels[level] == least[level])
        level++;
    if (left.levels[level] >= least[level])
        return false;
    memcpy(least, left.levels, sizeof left.levels);
    return true;
}

void gt_ptx_headway_note(gt_ptx_warp *warp, uint32_t turns)
{
    gt_ptx_headway *headway = &warp->headway;
    gt_ptx_block *block = warp->block;
    if (headway->block != block->number + 1) {
        *headway = (gt_ptx_headway){.block = block->number + 1};
        memset(headway->least, UINT8_MAX, sizeof headway->least);
    }
    headway->turns += turns + TURNS_FOR_GIVING_WAY;
    if (headway->turns < TURNS_BETWEEN_LOOKS)
        return;
    headway->turns = 0;
    unsigned lane = gt_ptx_first_lane(warp->running.lanes);
    headway->streak = is_new_low(warp, lane) ? headway->streak + 1 : 0;
    if (headway->streak >= CONVINCING_STREAK) {
        gt_ptx_take_steps(block);
        gt_ptx_charge(block->worker, true);
    } else {
        const gt_sim_location *at = gt_ptx_users_location(warp, lane);
        gt_sim_progress_stall(at ? at->file : NULL, at ? at->line : 0);
    }
}
