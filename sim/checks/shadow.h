/* Shadow memory: the records of the accesses to a region in this attempt, and its undo log.
 *
 * A region is cut into chunks, which are made when first touched. A chunk's granule is the largest
 * power of two that divides all its accesses so far, so the checks are exact to the byte while wide
 * accesses stay cheap. Each granule has a cell of three records. 32 granules make a line, and where
 * 32 consecutive threads have used them in order, one record stands for the whole line. */
#pragma once

#include "attempt.h"
#include "blocks.h"
#include "lanes.h"

enum {
    GT_SIM_LINE_CELLS = GT_SIM_WARP_SIZE,
    GT_SIM_CELL_RECORDS = 3,
    /* In place of a record's kind: the other bits point to a row of 32 records. */
    GT_SIM_ROW = 3,
};

enum { GT_SIM_LAST_WRITE, GT_SIM_WITNESS_A, GT_SIM_WITNESS_B }; /* the slots */

/* Each slot is 0, the record of the first granule, or a row. */
typedef struct {
    uint64_t slots[GT_SIM_CELL_RECORDS];
} gt_sim_line;

typedef struct gt_sim_chunk {
    atomic_bool is_locked;
    bool is_saved;
    unsigned shift;     /* of its granule */
    gt_sim_line *lines; /* NULL until it has records */
    size_t index;
    size_t newly_written; /* bytes, which a speculative attempt has not yet counted */
    void *saved_bytes;    /* NULL if they were zeros */
    void *saved_written;
    struct gt_sim_chunk *next;
} gt_sim_chunk;

/* What an earlier attempt of a kernel has shown of an allocation. */
typedef struct {
    const gt_sim_kernel *kernel;
    gt_sim_usage usage;
    unsigned shift;
} gt_sim_lesson;

enum { GT_SIM_LESSONS = 8 };

typedef struct gt_sim_shadow {
    gt_sim_region *region;
    unsigned attempt; /* in which it was last opened */
    /* For global_usage.c: */
    gt_sim_usage usage;
    unsigned owner_shift, lessons_learnt;
    _Atomic(uint32_t *) *owners; /* for each chunk */
    gt_sim_lesson lessons[GT_SIM_LESSONS];

    _Atomic(gt_sim_chunk *) used;
    struct gt_sim_shadow *next;
    _Atomic(gt_sim_chunk *) chunks[];
} gt_sim_shadow;

/* Call it under gt_sim_lock. */
gt_sim_shadow *gt_sim_shadow_open(gt_sim_region *region);
/* Those of global memory that this attempt has opened, linked by `next`. */
gt_sim_shadow *gt_sim_global_shadows(void);
/* Drops all records. Unless the attempt `counts`, it restores global memory too. */
void gt_sim_shadows_end_attempt(bool counts);

gt_sim_chunk *gt_sim_chunk_make(gt_sim_shadow *shadow, size_t index, gt_sim_check_worker *worker);
size_t gt_sim_chunk_granules(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk,
                             unsigned shift);
void gt_sim_chunk_wait(gt_sim_chunk *chunk);
void gt_sim_chunk_save(const gt_sim_shadow *shadow, gt_sim_chunk *chunk,
                       gt_sim_check_worker *worker);
/* Gives it lines whose granule has at most this shift. */
void gt_sim_chunk_refine(const gt_sim_shadow *shadow, gt_sim_chunk *chunk, unsigned shift,
                         gt_sim_check_worker *worker);

/* Holds one chunk at a time, locked if other workers may use it. */
typedef struct {
    gt_sim_shadow *shadow;
    gt_sim_check_worker *worker;
    bool locks, saves;
    gt_sim_chunk *chunk;
} gt_sim_cursor;

GT_SIM_ALWAYS_INLINE gt_sim_cursor gt_sim_cursor_open(gt_sim_shadow *shadow,
                                                      const gt_sim_access *access)
{
    bool is_speculative = !access->target && gt_sim_checking.mode != GT_SIM_FINAL;
    return (gt_sim_cursor){shadow, access->by.block->worker,
                           is_speculative && gt_sim_checking.mode == GT_SIM_PARALLEL,
                           is_speculative && access->by.site->kind != GT_SIM_LOAD, NULL};
}

GT_SIM_ALWAYS_INLINE void gt_sim_cursor_close(gt_sim_cursor *cursor)
{
    if (cursor->locks && cursor->chunk)
        atomic_store_explicit(&cursor->chunk->is_locked, false, memory_order_release);
}

GT_SIM_ALWAYS_INLINE gt_sim_chunk *gt_sim_cursor_seek(gt_sim_cursor *cursor, size_t offset)
{
    size_t index = offset / GT_SIM_CHUNK_SIZE;
    gt_sim_chunk *chunk =
        atomic_load_explicit(&cursor->shadow->chunks[index], memory_order_acquire);
    if (chunk && chunk == cursor->chunk)
        return chunk;
    gt_sim_cursor_close(cursor);
    if (!chunk)
        chunk = gt_sim_chunk_make(cursor->shadow, index, cursor->worker);
    if (cursor->locks && atomic_exchange_explicit(&chunk->is_locked, true, memory_order_acquire))
        gt_sim_chunk_wait(chunk);
    if (cursor->saves && !chunk->is_saved)
        gt_sim_chunk_save(cursor->shadow, chunk, cursor->worker);
    return cursor->chunk = chunk;
}

GT_SIM_ALWAYS_INLINE uint64_t *gt_sim_slot_row(uint64_t slot)
{
    return (slot & GT_SIM_RECORD_KIND) == GT_SIM_ROW ? (uint64_t *)(uintptr_t)(slot - GT_SIM_ROW)
                                                     : NULL;
}

GT_SIM_ALWAYS_INLINE uint64_t gt_sim_slot_get(uint64_t slot, size_t cell)
{
    if ((slot & GT_SIM_RECORD_KIND) == GT_SIM_ROW)
        return ((const uint64_t *)(uintptr_t)(slot - GT_SIM_ROW))[cell];
    return slot ? slot + (cell << GT_SIM_RANK_SHIFT) : 0;
}

/* Turns a slot that is no row into one. */
void gt_sim_slot_expand(uint64_t *slot, gt_sim_check_worker *worker);
/* Turns a row into one record, if that can stand for it. */
void gt_sim_slot_compress(uint64_t *slot, gt_sim_check_worker *worker);
/* Empties a slot that is a row. */
void gt_sim_slot_drop_row(uint64_t *slot, gt_sim_check_worker *worker);

GT_SIM_ALWAYS_INLINE void gt_sim_slot_set(uint64_t *slot, size_t cell, uint64_t record,
                                          gt_sim_check_worker *worker)
{
    if ((*slot & GT_SIM_RECORD_KIND) != GT_SIM_ROW)
        gt_sim_slot_expand(slot, worker);
    ((uint64_t *)(uintptr_t)(*slot - GT_SIM_ROW))[cell] = record;
}
