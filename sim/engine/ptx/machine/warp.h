/* Which lanes of a warp run next. Code is laid out so that paths meet at a later instruction than
 * any on the way there. So the earliest group always goes first, and groups that reach the same
 * instruction become one. */
#pragma once

#include "state.h"

/* Turns of a loop after which a group gives way, even if it polls nothing. */
enum { GT_PTX_FULL_TANK = 1 << 16 };

static inline void gt_ptx_warp_park(gt_ptx_warp *warp, const gt_ptx_op *at, uint32_t lanes)
{
    gt_ptx_group *groups = warp->ready.groups;
    unsigned place = warp->ready.count;
    while (place && groups[place - 1].at < at)
        place--;
    if (place && groups[place - 1].at == at) {
        groups[place - 1].lanes |= lanes;
        return;
    }
    gt_ptx_group carried = {at, lanes};
    for (; place < warp->ready.count; place++) {
        gt_ptx_group next = groups[place];
        groups[place] = carried;
        carried = next;
    }
    groups[warp->ready.count++] = carried;
    warp->next_ready = (uintptr_t)carried.at;
}

static inline gt_ptx_group gt_ptx_warp_take(gt_ptx_warp *warp)
{
    unsigned left = --warp->ready.count;
    warp->next_ready = left ? (uintptr_t)warp->ready.groups[left - 1].at : UINTPTR_MAX;
    return warp->ready.groups[left];
}

static inline void gt_ptx_warp_refuel(gt_ptx_warp *warp)
{
    warp->block->steps += (uint64_t)(GT_PTX_FULL_TANK - warp->fuel - warp->fuel_forfeited);
    warp->fuel = GT_PTX_FULL_TANK;
    warp->fuel_forfeited = 0;
}

/* Each of these takes the running group, and returns the group to run. If that is at NULL, the warp
 * has told its block what it waits for. */

gt_ptx_group gt_ptx_warp_exit(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes);
/* Runs a collective instruction once all its members have reached it, or one like it. */
gt_ptx_group gt_ptx_warp_meet(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes);
/* Lets all other lanes, warps and perhaps blocks run before these go on at `op`. */
gt_ptx_group gt_ptx_warp_give_way(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes);

/* The lanes have read `value` from something that another thread may change. The more often a loop
 * does so in vain, the sooner it gives way. */
void gt_ptx_warp_poll(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes, uint32_t value);
