#include "thread_permit.h"

#include "cells.h"
#include "written.h"

GT_SIM_ALWAYS_INLINE bool try_to_mark(const gt_sim_marks *marks, uintptr_t address, size_t size)
{
    uintptr_t offset = address - marks->start;
    if (size < 4 || offset & (size - 1) || !gt_sim_page_is_open(marks, offset))
        return false;
    gt_sim_mark_words(marks, offset, size);
    return true;
}

/* Returns false for a load of unwritten bytes. They lie in one word of the bitmap. */
GT_SIM_ALWAYS_INLINE bool try_written(gt_sim_region *region, size_t offset, size_t size,
                                      bool is_store)
{
    uint64_t *word = &region->written[offset / 64], bits = ((UINT64_C(1) << size) - 1)
                                                           << offset % 64;
    if ((*word & bits) == bits)
        return true;
    if (!is_store || *word & bits)
        return false;
    *word |= bits;
    region->unwritten -= size;
    return true;
}

GT_SIM_ALWAYS_INLINE bool try_access(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                                     bool is_store, uintptr_t address, size_t size)
{
    const gt_sim_checked_block *target = permit->target;
    size_t offset = address - permit->start, index = offset / size % GT_SIM_LINE_CELLS;
    if (offset >= permit->size || size > permit->size - offset || offset & (size - 1) ||
        (target ? target != thread->block : permit->region->is_freed))
        return false;
    const gt_sim_chunk *chunk = atomic_load_explicit(
        &permit->shadow->chunks[offset / GT_SIM_CHUNK_SIZE], memory_order_relaxed);
    if (!chunk || chunk->shift != gt_sim_granule_shift(size))
        return false;
    gt_sim_line *line = &chunk->lines[offset % GT_SIM_CHUNK_SIZE / size / GT_SIM_LINE_CELLS];
    gt_sim_cell_access access = {
        thread, target, gt_sim_floor_for(target),
        gt_sim_record_for(thread, permit->tag) +
            ((uint64_t)gt_sim_first_lane(thread->mask) << GT_SIM_RANK_SHIFT)};
    int slot = gt_sim_slot_for_plain(line, index, is_store, access);
    if (slot == GT_SIM_NEEDS_THOUGHT ||
        (!target && permit->marks && !try_to_mark(permit->marks, address, size)) ||
        (permit->region->unwritten && !try_written(permit->region, offset, size, is_store)))
        return false;
    gt_sim_note_recorded(thread, thread->mask, permit->tag);
    if (slot == GT_SIM_NEEDS_NO_SLOT)
        return true;
    gt_sim_slot_set(&line->slots[slot], index, access.record, thread->block->worker);
    if (index == GT_SIM_LINE_CELLS - 1 && !target)
        gt_sim_slot_compress(&line->slots[slot], thread->block->worker);
    return true;
}

bool gt_sim_try_thread_access(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                              bool is_store, uintptr_t address, size_t size)
{
    return try_access(permit, thread, is_store, address, size);
}

bool gt_sim_try_word_load(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                          uintptr_t address)
{
    return try_access(permit, thread, false, address, 4);
}

bool gt_sim_try_word_store(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                           uintptr_t address)
{
    return try_access(permit, thread, true, address, 4);
}
