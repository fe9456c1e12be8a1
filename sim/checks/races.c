/* A cell keeps the last write, and two witnesses of the other accesses that nothing has ordered.
 * The witnesses are kept as far apart as can be: in different blocks, or else warps, or else lanes.
 * Barriers nest in the same way, so a write that races with any reader races with a witness. */
#include "races.h"

#include "cells.h"
#include "collectives.h"
#include "conflicts.h"
#include "order.h"
#include "runs.h"

enum { LAST_WRITE = GT_SIM_LAST_WRITE, WITNESS_A = GT_SIM_WITNESS_A, WITNESS_B = GT_SIM_WITNESS_B };

/* How far an earlier access is from a thread, by the barriers of its block and warp alone. */
typedef enum { GONE, ORDERED, OTHER_LANE, OTHER_WARP, OTHER_BLOCK, IN_FLIGHT } distance;

#define CLASS GT_SIM_RECORD_CLASS

typedef struct {
    uint64_t floor; /* all before it is ordered before every thread that can reach these bytes */
    uint64_t run_start, run_length, barrier, met;
    uint32_t block;
    const gt_sim_access *access;
    gt_sim_cursor cursor;
} view;

uint64_t gt_sim_races_tag(const gt_sim_site_state *state, const gt_sim_access *access)
{
    const gt_sim_site *site = state->site;
    uint64_t tag = (uint64_t)state->number << GT_SIM_SITE_SHIFT | site->kind;
    if (site->kind != GT_SIM_ATOMIC && site->order == GT_SIM_WEAK)
        return tag;
    bool is_private = access->target && !access->target->is_in_cluster;
    bool is_wide =
        site->order != GT_SIM_VOLATILE && (site->scope == GT_SIM_SCOPE_DEVICE || is_private);
    return tag | GT_SIM_RECORD_STRONG | (is_wide ? GT_SIM_RECORD_WIDE : 0);
}

/* An earlier block may have ended without waiting for its copies. */
static distance distance_to_pending(const view *v, uint64_t earlier)
{
    const gt_sim_checked_block *target = v->access->target;
    return target && (earlier & ~GT_SIM_RECORD_PENDING) < target->leader->start ? GONE : IN_FLIGHT;
}

GT_SIM_ALWAYS_INLINE distance distance_to(const view *v, uint64_t earlier, uint64_t record)
{
    if (earlier < v->floor)
        return GONE;
    if (earlier - v->run_start >= v->run_length) {
        if (earlier & GT_SIM_RECORD_PENDING)
            return distance_to_pending(v, earlier);
        if (gt_sim_record_block(earlier) != v->block)
            return OTHER_BLOCK;
    }
    unsigned difference = gt_sim_record_rank(earlier ^ record);
    if (earlier < v->barrier || !difference)
        return ORDERED;
    return difference >= GT_SIM_WARP_SIZE ? OTHER_WARP : earlier < v->met ? ORDERED : OTHER_LANE;
}

GT_SIM_ALWAYS_INLINE bool may_race(uint64_t earlier, distance far, uint64_t record)
{
    return far > ORDERED && (earlier | record) & GT_SIM_RECORD_WRITES &&
           !(earlier & record & GT_SIM_RECORD_WIDE);
}

GT_SIM_ALWAYS_INLINE bool are_alike(uint64_t a, uint64_t b)
{
    return !((a ^ b) & CLASS);
}

/* The slot in which to keep an access that is `far` from both witnesses, or 0 for none. */
GT_SIM_ALWAYS_INLINE int choose_witness(const uint64_t *cell, const distance *far, uint64_t record)
{
    bool is_like_a = are_alike(cell[WITNESS_A], record);
    bool is_like_b = are_alike(cell[WITNESS_B], record);
    if (far[WITNESS_A] == GONE || (is_like_a && far[WITNESS_A] == ORDERED))
        return WITNESS_A;
    if (far[WITNESS_B] == GONE || (is_like_b && far[WITNESS_B] == ORDERED))
        return WITNESS_B;
    if (is_like_a && is_like_b)
        return far[WITNESS_A] == far[WITNESS_B] ? WITNESS_B : 0;
    if (far[WITNESS_B] == ORDERED || far[WITNESS_A] == ORDERED)
        return far[WITNESS_B] == ORDERED ? WITNESS_B : WITNESS_A;
    if (is_like_a || is_like_b)
        return 0;
    if (far[WITNESS_B] != IN_FLIGHT)
        return WITNESS_B;
    return far[WITNESS_A] != IN_FLIGHT ? WITNESS_A : 0;
}

/* Strong writes do not race with each other, so the one that is displaced may still matter. */
GT_SIM_ALWAYS_INLINE void displace_write(const view *v, uint64_t *cell, const distance *far,
                                         uint64_t record)
{
    uint64_t last = cell[LAST_WRITE];
    if (far[LAST_WRITE] == GONE || (far[LAST_WRITE] == ORDERED && are_alike(last, record)))
        return;
    /* Seen from the displaced write, where the witnesses are from the same block as it. */
    distance from_last[GT_SIM_CELL_RECORDS] = {0};
    for (int i = WITNESS_A; i <= WITNESS_B; i++) {
        unsigned difference = gt_sim_record_rank(cell[i] ^ last);
        if (far[i] == GONE || far[i] == IN_FLIGHT)
            from_last[i] = far[i];
        else if (far[i] == OTHER_BLOCK || far[LAST_WRITE] >= OTHER_BLOCK)
            from_last[i] = OTHER_BLOCK;
        else if (cell[i] < v->barrier || !difference)
            from_last[i] = ORDERED;
        else
            from_last[i] = difference >= GT_SIM_WARP_SIZE ? OTHER_WARP : OTHER_LANE;
    }
    int slot = choose_witness(cell, from_last, last);
    if (slot)
        cell[slot] = last;
}

GT_SIM_ALWAYS_INLINE void remember(const view *v, uint64_t *cell, const distance *far,
                                   uint64_t record)
{
    if (record & GT_SIM_RECORD_WRITES) {
        if (record & GT_SIM_RECORD_STRONG)
            displace_write(v, cell, far, record);
        cell[LAST_WRITE] = record;
        return;
    }
    int slot = choose_witness(cell, far, record);
    if (slot)
        cell[slot] = record;
}

/* Returns the record to keep, or 0 for a store that may as well not have happened. */
static uint64_t judge(const view *v, uint64_t *cell, distance *far, uint64_t record, size_t offset)
{
    gt_sim_conflict conflict = {
        v->access, v->cursor.shadow->region, gt_sim_record_rank(record) % GT_SIM_WARP_SIZE, offset,
        cell,      .record = record};
    bool is_silent = false;
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++) {
        conflict.earlier = cell[i];
        if (!may_race(cell[i], far[i], record))
            continue;
        if (gt_sim_order_is_before(cell[i], &v->access->by, conflict.lane)) {
            far[i] = ORDERED;
            if (i != LAST_WRITE && (record & CLASS) == GT_SIM_STORE)
                cell[i] = 0;
        } else if (gt_sim_conflict_judge(&conflict) == GT_SIM_CONFLICT_SAME_VALUE) {
            is_silent = !v->access->is_value_unknown;
            if (i == LAST_WRITE)
                record |= GT_SIM_RECORD_AGREED;
        }
    }
    return is_silent && !(record & GT_SIM_RECORD_AGREED) ? 0 : record;
}

static void find_guards(const view *v, const uint64_t *cell, const distance *far)
{
    gt_sim_conflict_see_atomic(v->access);
    for (int i = WITNESS_A; i <= WITNESS_B; i++) {
        if (far[i] != GONE && !(cell[i] & CLASS))
            gt_sim_conflict_see_guard(&v->access->by, cell[i]);
    }
}

static bool is_collective_store(const gt_sim_access *access, uint64_t record)
{
    const gt_sim_site_state *site = access->target && gt_sim_record_kind(record) == GT_SIM_STORE
                                        ? gt_sim_record_site(record)
                                        : NULL;
    return site && site->collective;
}

/* An earlier attempt has met a conflict, which the stores' values may excuse. */
static bool may_be_rewrite(const gt_sim_access *access, uint64_t record)
{
    const gt_sim_site_state *site =
        gt_sim_checking.mode == GT_SIM_FINAL && access->changes && !access->target
            ? gt_sim_record_site(record)
            : NULL;
    return site && site->is_in_library_kernel;
}

/* Or one of a narrow scope, which is as rare. */
static bool is_volatile_load(uint64_t record)
{
    return (record & (CLASS | GT_SIM_RECORD_WIDE)) == GT_SIM_RECORD_STRONG;
}

GT_SIM_ALWAYS_INLINE bool needs_each_cell(const gt_sim_access *access, uint64_t record)
{
    if (gt_sim_record_kind(record) != GT_SIM_STORE)
        return is_volatile_load(record);
    return is_collective_store(access, record) || may_be_rewrite(access, record);
}

static void find_reuse(const view *v, const uint64_t *cell, uint64_t record)
{
    for (int i = WITNESS_A; i <= WITNESS_B; i++) {
        if (cell[i] >= v->barrier && cell[i] >= v->met && !(cell[i] & CLASS) &&
            !gt_sim_record_rank(cell[i] ^ record))
            gt_sim_collectives_see_reuse(v->access, record, cell[i], v->cursor.shadow->region);
    }
}

/* Conflicts were sought when it was issued, and by all that came since. */
static void complete(uint64_t *cell, uint64_t record)
{
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++) {
        if (cell[i] & GT_SIM_RECORD_PENDING && (cell[i] ^ record) % GT_SIM_TICK == 0 &&
            gt_sim_record_block(cell[i]) == gt_sim_record_block(record))
            cell[i] = record;
    }
}

GT_SIM_ALWAYS_INLINE bool measure(const view *v, const uint64_t *cell, distance *far,
                                  uint64_t record)
{
    far[0] = distance_to(v, cell[0], record);
    far[1] = distance_to(v, cell[1], record);
    far[2] = distance_to(v, cell[2], record);
    return may_race(cell[0], far[0], record) || may_race(cell[1], far[1], record) ||
           may_race(cell[2], far[2], record);
}

static void check_cell_slowly(const view *v, gt_sim_line *line, size_t index, uint64_t record,
                              size_t offset)
{
    uint64_t before[GT_SIM_CELL_RECORDS], cell[GT_SIM_CELL_RECORDS];
    distance far[GT_SIM_CELL_RECORDS];
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++)
        before[i] = cell[i] = gt_sim_slot_get(line->slots[i], index);
    if (v->access->stage == GT_SIM_COMPLETED) {
        complete(cell, record);
    } else {
        if (is_volatile_load(record) && gt_sim_conflict_is_flag(cell))
            record |= GT_SIM_RECORD_AGREED;
        bool has_conflict = measure(v, cell, far, record);
        if (gt_sim_record_kind(record) == GT_SIM_ATOMIC)
            find_guards(v, cell, far);
        if (is_collective_store(v->access, record))
            find_reuse(v, cell, record);
        if (has_conflict)
            record = judge(v, cell, far, record, offset);
        if (record && !has_conflict && may_be_rewrite(v->access, record) &&
            gt_sim_conflict_is_rewrite(v->access, gt_sim_record_rank(record) % GT_SIM_WARP_SIZE,
                                       v->cursor.shadow->region))
            record |= GT_SIM_RECORD_AGREED;
        if (record)
            remember(v, cell, far, record);
    }
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++) {
        if (cell[i] != before[i])
            gt_sim_slot_set(&line->slots[i], index, cell[i], v->cursor.worker);
    }
}

GT_SIM_ALWAYS_INLINE bool is_gone_or_wide(const view *v, uint64_t record)
{
    return record < v->floor || record & GT_SIM_RECORD_WIDE;
}

/* Settles the commonest cases in place. Returns false for the others. */
GT_SIM_ALWAYS_INLINE bool check_cell_quickly(const view *v, gt_sim_line *line, size_t index,
                                             uint64_t record, gt_sim_access_kind kind)
{
    uint64_t cell[GT_SIM_CELL_RECORDS] = {gt_sim_slot_get(line->slots[0], index),
                                          gt_sim_slot_get(line->slots[1], index),
                                          gt_sim_slot_get(line->slots[2], index)};
    distance far[GT_SIM_CELL_RECORDS];
    int slot = LAST_WRITE;
    if (kind == GT_SIM_ATOMIC) {
        if (!(record & GT_SIM_RECORD_WIDE) || !is_gone_or_wide(v, cell[0]) ||
            !is_gone_or_wide(v, cell[1]) || !is_gone_or_wide(v, cell[2]))
            return false;
        /* Within a block, witnesses from two warps are as good as any. */
        bool has_witnesses = v->access->target && cell[1] >= v->barrier && cell[2] >= v->barrier &&
                             gt_sim_record_rank(cell[1] ^ cell[2]) >= GT_SIM_WARP_SIZE;
        if (cell[LAST_WRITE] >= v->floor && !has_witnesses)
            return false;
    } else if (measure(v, cell, far, record)) {
        return false;
    } else if (kind == GT_SIM_LOAD && !(slot = choose_witness(cell, far, record))) {
        return true;
    }
    gt_sim_slot_set(&line->slots[slot], index, record, v->cursor.worker);
    return true;
}

GT_SIM_ALWAYS_INLINE gt_sim_chunk *seek(view *v, size_t offset, unsigned shift)
{
    gt_sim_chunk *chunk = gt_sim_cursor_seek(&v->cursor, offset);
    if (chunk->shift > shift)
        gt_sim_chunk_refine(v->cursor.shadow, chunk, shift, v->cursor.worker);
    return chunk;
}

GT_SIM_ALWAYS_INLINE void check_lanes(view *v, uint32_t lanes, uint64_t first_record,
                                      unsigned shift, gt_sim_access_kind kind, bool is_ordinary)
{
    const gt_sim_access *access = v->access;
    uintptr_t start = v->cursor.shadow->region->start;
    size_t size = access->size;
    GT_SIM_EACH_LANE(lane, lanes) {
        uint64_t record = first_record + ((uint64_t)lane << GT_SIM_RANK_SHIFT);
        size_t offset = gt_sim_lane_address(access, lane) - start, end = offset + size;
        do {
            gt_sim_chunk *chunk = seek(v, offset, shift);
            size_t granule = offset % GT_SIM_CHUNK_SIZE >> chunk->shift;
            gt_sim_line *line = &chunk->lines[granule / GT_SIM_LINE_CELLS];
            size_t index = granule % GT_SIM_LINE_CELLS;
            if (!is_ordinary || !check_cell_quickly(v, line, index, record, kind))
                check_cell_slowly(v, line, index, record, offset);
            offset += (size_t)1 << chunk->shift;
        } while (offset < end);
    }
}

static bool is_row_gone(const uint64_t *row, uint64_t floor)
{
    uint64_t all = UINT64_MAX;
    for (int i = 0; i < GT_SIM_LINE_CELLS; i++)
        all &= (row[i] - floor) & ~row[i];
    return all >> 63;
}

/* Where each slot of a line has one record, what holds for its first lane holds for all. */
GT_SIM_ALWAYS_INLINE bool check_line(view *v, size_t offset, uint64_t record, unsigned shift)
{
    gt_sim_chunk *chunk = seek(v, offset, shift);
    if (chunk->shift != shift)
        return false;
    uint64_t *cell = chunk->lines[(offset % GT_SIM_CHUNK_SIZE >> shift) / GT_SIM_LINE_CELLS].slots;
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++) {
        const uint64_t *row = gt_sim_slot_row(cell[i]);
        if (row && !is_row_gone(row, v->floor))
            return false;
        if (row)
            gt_sim_slot_drop_row(&cell[i], v->cursor.worker);
        if (cell[i] >= v->floor && gt_sim_record_rank(cell[i]) % GT_SIM_WARP_SIZE)
            return false; /* it spans two warps */
    }
    distance far[GT_SIM_CELL_RECORDS];
    if (v->access->stage == GT_SIM_COMPLETED) {
        complete(cell, record);
        return true;
    }
    if (measure(v, cell, far, record))
        return false;
    if (gt_sim_record_kind(record) == GT_SIM_ATOMIC)
        find_guards(v, cell, far);
    remember(v, cell, far, record);
    return true;
}

__attribute__((noinline)) static void check_by_kind(view *v, uint32_t lanes, uint64_t record,
                                                    unsigned shift)
{
    gt_sim_access_kind kind = gt_sim_record_kind(record);
    /* Two lanes are all the witnesses that there can be. */
    if (v->access->shape == GT_SIM_UNIFORM && kind != GT_SIM_STORE &&
        v->access->stage == GT_SIM_SYNCHRONOUS && !v->access->by.block->has_clocks)
        lanes = 1U << gt_sim_first_lane(lanes) | 1U << gt_sim_last_lane(lanes);
    if (v->access->stage != GT_SIM_SYNCHRONOUS || needs_each_cell(v->access, record) ||
        (kind == GT_SIM_STORE && record & GT_SIM_RECORD_STRONG))
        check_lanes(v, lanes, record, shift, kind, false);
    else if (kind == GT_SIM_LOAD)
        check_lanes(v, lanes, record, shift, GT_SIM_LOAD, true);
    else if (kind == GT_SIM_STORE)
        check_lanes(v, lanes, record, shift, GT_SIM_STORE, true);
    else
        check_lanes(v, lanes, record, shift, GT_SIM_ATOMIC, true);
}

/* Returns the lanes that are left. */
GT_SIM_ALWAYS_INLINE uint32_t check_idle_cells(const gt_sim_access *access, uint32_t lanes,
                                               gt_sim_cursor *cursor, uint64_t first_record,
                                               unsigned shift)
{
    gt_sim_cell_access one = {&access->by, access->target,
                              .floor = gt_sim_floor_for(access->target)};
    uintptr_t start = cursor->shadow->region->start;
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = gt_sim_first_lane(lanes);
        size_t offset = gt_sim_lane_address(access, lane) - start;
        size_t granule = offset % GT_SIM_CHUNK_SIZE >> shift;
        gt_sim_chunk *chunk = gt_sim_cursor_seek(cursor, offset);
        if (chunk->shift != shift)
            break;
        gt_sim_line *line = &chunk->lines[granule / GT_SIM_LINE_CELLS];
        one.record = first_record + ((uint64_t)lane << GT_SIM_RANK_SHIFT);
        int slot = gt_sim_slot_for_plain(line, granule % GT_SIM_LINE_CELLS,
                                         first_record & GT_SIM_RECORD_WRITES, one);
        if (slot == GT_SIM_NEEDS_THOUGHT)
            break;
        if (slot != GT_SIM_NEEDS_NO_SLOT)
            gt_sim_slot_set(&line->slots[slot], granule % GT_SIM_LINE_CELLS, one.record,
                            cursor->worker);
    }
    return lanes;
}

__attribute__((noinline)) static void check_fully(const gt_sim_access *access, uint32_t lanes,
                                                  gt_sim_cursor *cursor, uint64_t record,
                                                  unsigned shift, bool is_line)
{
    const gt_sim_checked_block *block = access->by.block;
    view v = {gt_sim_floor_for(access->target),
              block->run_start,
              block->run_end - block->run_start,
              block->barrier,
              block->warps[access->by.warp].met,
              (uint32_t)block->number,
              access,
              *cursor};
    if (!is_line || !check_line(&v, access->base - cursor->shadow->region->start, record, shift))
        check_by_kind(&v, lanes, record, shift);
    gt_sim_cursor_close(&v.cursor);
}

void gt_sim_races_check(const gt_sim_access *access, uint32_t lanes, gt_sim_shadow *shadow,
                        uint64_t tag, unsigned shift)
{
    gt_sim_note_recorded(&access->by, lanes, tag);
    uint64_t record = gt_sim_record_for(&access->by, tag) |
                      (access->stage == GT_SIM_ISSUED ? GT_SIM_RECORD_PENDING : 0);
    gt_sim_cursor cursor = gt_sim_cursor_open(shadow, access);
    bool is_granule = access->size == (size_t)1 << shift && !needs_each_cell(access, record);
    bool is_plain = is_granule && !(tag & GT_SIM_RECORD_STRONG) && !access->stage;
    if (is_plain)
        lanes = gt_sim_runs_check(access, lanes, &cursor, record, shift,
                                  gt_sim_floor_for(access->target));
    bool is_line = lanes == GT_SIM_ALL_LANES && access->shape == GT_SIM_CONTIGUOUS && is_granule &&
                   (access->base - shadow->region->start) % (GT_SIM_LINE_CELLS << shift) == 0;
    if (lanes && !is_line && is_plain)
        lanes = check_idle_cells(access, lanes, &cursor, record, shift);
    if (lanes)
        check_fully(access, lanes, &cursor, record, shift, is_line);
    else
        gt_sim_cursor_close(&cursor);
}
