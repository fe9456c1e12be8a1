/* The race checker's rules for the commonest accesses, whose cells need no thought. They are a part
 * of those in races.c, in a form that is cheap enough to inline. */
#pragma once

#include "shadow.h"

/* All before it is ordered before every thread that can reach the memory. */
GT_SIM_ALWAYS_INLINE uint64_t gt_sim_floor_for(const gt_sim_checked_block *target)
{
    if (target && !target->is_in_cluster)
        return target->barrier;
    return target && target->leader->start > gt_sim_grid_floor ? target->leader->start
                                                               : gt_sim_grid_floor;
}

/* Of lane 0. */
GT_SIM_ALWAYS_INLINE uint64_t gt_sim_record_for(const gt_sim_lanes *by, uint64_t tag)
{
    return by->block->now | tag | (uint64_t)gt_sim_lane_rank(by, 0) << GT_SIM_RANK_SHIFT;
}

/* Call it once for each access that is recorded. */
GT_SIM_ALWAYS_INLINE void gt_sim_note_recorded(const gt_sim_lanes *by, uint32_t lanes, uint64_t tag)
{
    gt_sim_checked_warp *warp = &by->block->warps[by->warp];
    unsigned newest = warp->recent_count++ % GT_SIM_RECENT_SITES;
    warp->recent[newest].site_number = gt_sim_record_site_number(tag);
    warp->recent[newest].lanes = lanes;
    by->block->is_now_used = true;
}

/* One lane's access to one granule. */
typedef struct {
    const gt_sim_lanes *by;
    const gt_sim_checked_block *target;
    uint64_t floor, record;
} gt_sim_cell_access;

GT_SIM_ALWAYS_INLINE bool gt_sim_is_of_present_run(uint64_t earlier,
                                                   const gt_sim_checked_block *block)
{
    return earlier >= block->run_start && earlier < block->run_end;
}

/* It may be false of one that is before. */
GT_SIM_ALWAYS_INLINE bool gt_sim_is_plainly_before(uint64_t earlier, gt_sim_cell_access access)
{
    const gt_sim_checked_block *block = access.by->block;
    return earlier < access.floor ||
           ((!gt_sim_record_rank(earlier ^ access.record) || earlier < block->barrier) &&
            gt_sim_is_of_present_run(earlier, block));
}

/* In place of a slot. */
enum { GT_SIM_NEEDS_NO_SLOT = GT_SIM_CELL_RECORDS, GT_SIM_NEEDS_THOUGHT };

/* For a load that comes after two others, and is ordered after neither. */
GT_SIM_ALWAYS_INLINE int gt_sim_slot_for_third_load(uint64_t a, uint64_t b,
                                                    gt_sim_cell_access access)
{
    const gt_sim_checked_block *block = access.by->block, *target = access.target;
    if (!target || target->is_in_cluster || target->has_clocks) {
        if (a >= block->start)
            return GT_SIM_NEEDS_THOUGHT;
        return b < block->start                     ? GT_SIM_WITNESS_B
               : gt_sim_is_of_present_run(b, block) ? GT_SIM_NEEDS_NO_SLOT
                                                    : GT_SIM_NEEDS_THOUGHT;
    }
    unsigned apart = gt_sim_record_rank(a ^ b);
    if (apart >= GT_SIM_WARP_SIZE)
        return GT_SIM_NEEDS_NO_SLOT;
    if (gt_sim_record_rank(a ^ access.record) >= GT_SIM_WARP_SIZE)
        return GT_SIM_WITNESS_B;
    uint64_t met = block->warps[access.by->warp].met;
    return apart && a >= met && b >= met ? GT_SIM_NEEDS_NO_SLOT : GT_SIM_NEEDS_THOUGHT;
}

GT_SIM_ALWAYS_INLINE int gt_sim_slot_for_load(const gt_sim_line *line, size_t index,
                                              gt_sim_cell_access access)
{
    uint64_t a = gt_sim_slot_get(line->slots[GT_SIM_WITNESS_A], index);
    uint64_t b = gt_sim_slot_get(line->slots[GT_SIM_WITNESS_B], index);
    if ((a >= access.floor && a & GT_SIM_RECORD_CLASS) ||
        (b >= access.floor && b & GT_SIM_RECORD_CLASS))
        return GT_SIM_NEEDS_THOUGHT;
    if (gt_sim_is_plainly_before(a, access))
        return GT_SIM_WITNESS_A;
    return gt_sim_is_plainly_before(b, access) ? GT_SIM_WITNESS_B
                                               : gt_sim_slot_for_third_load(a, b, access);
}

/* The slot that a plain load or store is to be kept in. */
GT_SIM_ALWAYS_INLINE int gt_sim_slot_for_plain(const gt_sim_line *line, size_t index, bool is_store,
                                               gt_sim_cell_access access)
{
    if (!gt_sim_is_plainly_before(gt_sim_slot_get(line->slots[GT_SIM_LAST_WRITE], index), access))
        return GT_SIM_NEEDS_THOUGHT;
    if (!is_store)
        return gt_sim_slot_for_load(line, index, access);
    return gt_sim_is_plainly_before(gt_sim_slot_get(line->slots[GT_SIM_WITNESS_A], index),
                                    access) &&
                   gt_sim_is_plainly_before(gt_sim_slot_get(line->slots[GT_SIM_WITNESS_B], index),
                                            access)
               ? GT_SIM_LAST_WRITE
               : GT_SIM_NEEDS_THOUGHT;
}
