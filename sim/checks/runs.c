#include "runs.h"

enum { SHORTEST_RUN = 4 };

#define NEXT_RANK (UINT64_C(1) << GT_SIM_RANK_SHIFT)

/* Cells of one line that consecutive lanes use. */
typedef struct {
    size_t first, count;
    uint64_t record; /* of the first */
    uint64_t floor;
} run;

/* Whether each record is before the floor, or has the run's own in the bits of `same`. */
GT_SIM_ALWAYS_INLINE bool are_gone_or_like(uint64_t slot, run r, uint64_t same)
{
    const uint64_t *row = gt_sim_slot_row(slot);
    if (!row)
        return slot < r.floor || !((gt_sim_slot_get(slot, r.first) ^ r.record) & same);
    for (size_t i = 0; i < r.count; i++, r.record += NEXT_RANK) {
        if (row[r.first + i] >= r.floor && (row[r.first + i] ^ r.record) & same)
            return false;
    }
    return true;
}

GT_SIM_ALWAYS_INLINE void keep(uint64_t *slot, run r, gt_sim_check_worker *worker)
{
    if (r.count == GT_SIM_LINE_CELLS) {
        if (gt_sim_slot_row(*slot))
            gt_sim_slot_drop_row(slot, worker);
        *slot = r.record;
        return;
    }
    if (!gt_sim_slot_row(*slot))
        gt_sim_slot_expand(slot, worker);
    uint64_t *row = gt_sim_slot_row(*slot) + r.first;
    for (size_t i = 0; i < r.count; i++)
        row[i] = r.record + i * NEXT_RANK;
}

/* NULL if the cells need a closer look. */
GT_SIM_ALWAYS_INLINE uint64_t *slot_for(gt_sim_line *line, run r)
{
    const uint64_t own = -NEXT_RANK, alike = GT_SIM_RECORD_CLASS;
    uint64_t *last = &line->slots[GT_SIM_LAST_WRITE];
    uint64_t *a = &line->slots[GT_SIM_WITNESS_A], *b = &line->slots[GT_SIM_WITNESS_B];
    if (r.record & GT_SIM_RECORD_WRITES)
        return are_gone_or_like(*a, r, own) && are_gone_or_like(*b, r, own) &&
                       are_gone_or_like(*last, r, own)
                   ? last
                   : NULL;
    if (!are_gone_or_like(*b, r, own | alike) || !are_gone_or_like(*last, r, own))
        return NULL;
    return are_gone_or_like(*a, r, own | alike) ? a : are_gone_or_like(*a, r, alike) ? b : NULL;
}

/* How many lanes from the first lie side by side. */
GT_SIM_ALWAYS_INLINE size_t run_length(const gt_sim_access *access, uint32_t lanes)
{
    unsigned first = gt_sim_first_lane(lanes);
    size_t active = (size_t)__builtin_ctzll(~(uint64_t)(lanes >> first)), count = 1;
    if (access->shape != GT_SIM_SCATTERED)
        return access->shape == GT_SIM_CONTIGUOUS ? active : 1;
    const uint64_t *offsets = access->offsets + first;
    while (count < active && offsets[count] == offsets[count - 1] + access->size)
        count++;
    return count;
}

uint32_t gt_sim_runs_check(const gt_sim_access *access, uint32_t lanes, gt_sim_cursor *cursor,
                           uint64_t record, unsigned shift, uint64_t floor)
{
    for (size_t left = 0; lanes;) {
        if (!left && (left = run_length(access, lanes)) < SHORTEST_RUN &&
            lanes >> gt_sim_first_lane(lanes) >> left)
            break;
        unsigned lane = gt_sim_first_lane(lanes);
        size_t offset = gt_sim_lane_address(access, lane) - cursor->shadow->region->start;
        gt_sim_chunk *chunk = gt_sim_cursor_seek(cursor, offset);
        if (chunk->shift > shift)
            gt_sim_chunk_refine(cursor->shadow, chunk, shift, cursor->worker);
        size_t granule = offset % GT_SIM_CHUNK_SIZE >> shift, first = granule % GT_SIM_LINE_CELLS;
        size_t room = GT_SIM_LINE_CELLS - first;
        run r = {first, left < room ? left : room, record + lane * NEXT_RANK, floor};
        uint64_t *slot =
            chunk->shift == shift ? slot_for(&chunk->lines[granule / GT_SIM_LINE_CELLS], r) : NULL;
        if (!slot)
            break;
        keep(slot, r, cursor->worker);
        /* Warps whose bytes do not start with a line fill each in two runs. */
        if (first && r.count == room && !access->target)
            gt_sim_slot_compress(slot, cursor->worker);
        lanes &= (uint32_t)(UINT64_MAX << (lane + r.count));
        left -= r.count;
    }
    return lanes;
}
