#include "shadow.h"

#include "core/report.h"
#include "host_writes.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { SPINS_BEFORE_YIELD = 200, NO_LINES = GT_SIM_MOST_GRANULE_SHIFT + 1 };

static gt_sim_shadow *global_shadows; /* those that this attempt has opened */

gt_sim_shadow *gt_sim_shadow_open(gt_sim_region *region)
{
    gt_sim_shadow *shadow = region->shadow;
    if (!shadow) {
        /* Not gt_sim_alloc, which would touch all of it. */
        size_t chunks = region->size / GT_SIM_CHUNK_SIZE + 1;
        if (!(shadow = calloc(1, sizeof *shadow +
                                     chunks * (sizeof *shadow->chunks + sizeof *shadow->owners))))
            gt_sim_fatal("out of memory");
        shadow->region = region;
        shadow->owners = (_Atomic(uint32_t *) *)(shadow->chunks + chunks);
        region->shadow = shadow;
    }
    if (shadow->attempt != gt_sim_checking.attempt && !region->is_shared) {
        shadow->attempt = gt_sim_checking.attempt;
        shadow->usage = GT_SIM_UNUSED;
        gt_sim_host_writes_begin_use(region);
        gt_sim_host_writes_count(region);
        shadow->next = global_shadows;
        global_shadows = shadow;
    }
    return shadow;
}

gt_sim_shadow *gt_sim_global_shadows(void)
{
    return global_shadows;
}

gt_sim_chunk *gt_sim_chunk_make(gt_sim_shadow *shadow, size_t index, gt_sim_check_worker *worker)
{
    gt_sim_chunk *chunk = gt_sim_scratch_take(&worker->scratch, sizeof *chunk), *rival = NULL;
    *chunk = (gt_sim_chunk){.shift = NO_LINES, .index = index};
    if (!atomic_compare_exchange_strong(&shadow->chunks[index], &rival, chunk))
        return rival;
    chunk->next = atomic_exchange(&shadow->used, chunk);
    return chunk;
}

void gt_sim_chunk_wait(gt_sim_chunk *chunk)
{
    for (unsigned spins = 1;
         atomic_load_explicit(&chunk->is_locked, memory_order_relaxed) ||
         atomic_exchange_explicit(&chunk->is_locked, true, memory_order_acquire);
         spins++) {
        if (spins % SPINS_BEFORE_YIELD == 0)
            sched_yield();
    }
}

static size_t size_of(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    size_t rest = shadow->region->size - chunk->index * GT_SIM_CHUNK_SIZE;
    return rest < GT_SIM_CHUNK_SIZE ? rest : GT_SIM_CHUNK_SIZE;
}

static char *bytes_of(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    return (char *)shadow->region->start + chunk->index * GT_SIM_CHUNK_SIZE;
}

static char *written_of(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    return (char *)shadow->region->written + chunk->index * (GT_SIM_CHUNK_SIZE / 8);
}

static size_t written_size(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    return shadow->region->unwritten ? (size_of(shadow, chunk) + 63) / 64 * 8 : 0;
}

static void *save(const char *bytes, size_t size, gt_sim_check_worker *worker)
{
    static const char zeros[GT_SIM_CHUNK_SIZE];
    if (memcmp(bytes, zeros, size) == 0)
        return NULL;
    return memcpy(gt_sim_scratch_take(&worker->scratch, size), bytes, size);
}

static void restore(char *bytes, const void *saved, size_t size)
{
    if (saved)
        memcpy(bytes, saved, size);
    else
        memset(bytes, 0, size);
}

void gt_sim_chunk_save(const gt_sim_shadow *shadow, gt_sim_chunk *chunk,
                       gt_sim_check_worker *worker)
{
    chunk->is_saved = true;
    chunk->saved_bytes = save(bytes_of(shadow, chunk), size_of(shadow, chunk), worker);
    if (written_size(shadow, chunk))
        chunk->saved_written = save(written_of(shadow, chunk), written_size(shadow, chunk), worker);
}

static void undo(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    restore(bytes_of(shadow, chunk), chunk->saved_bytes, size_of(shadow, chunk));
    if (written_size(shadow, chunk))
        restore(written_of(shadow, chunk), chunk->saved_written, written_size(shadow, chunk));
}

void gt_sim_shadows_end_attempt(bool counts)
{
    for (; global_shadows; global_shadows = global_shadows->next) {
        gt_sim_shadow *shadow = global_shadows;
        size_t newly_written = 0;
        for (const gt_sim_chunk *chunk = shadow->used; chunk; chunk = chunk->next) {
            if (!counts && chunk->is_saved)
                undo(shadow, chunk);
            newly_written += chunk->newly_written;
            atomic_store_explicit(&shadow->chunks[chunk->index], NULL, memory_order_relaxed);
            atomic_store_explicit(&shadow->owners[chunk->index], NULL, memory_order_relaxed);
        }
        shadow->used = NULL;
        if (counts && shadow->region->unwritten)
            shadow->region->unwritten -= newly_written;
    }
}

void gt_sim_slot_expand(uint64_t *slot, gt_sim_check_worker *worker)
{
    uint64_t *row = worker->idle_rows, step = *slot ? UINT64_C(1) << GT_SIM_RANK_SHIFT : 0;
    if (row)
        worker->idle_rows = (void *)(uintptr_t)*row;
    else
        row = gt_sim_scratch_take(&worker->scratch, GT_SIM_LINE_CELLS * sizeof *row);
    for (uint64_t i = 0, record = *slot; i < GT_SIM_LINE_CELLS; i++, record += step)
        row[i] = record;
    *slot = (uintptr_t)row + GT_SIM_ROW;
}

void gt_sim_slot_drop_row(uint64_t *slot, gt_sim_check_worker *worker)
{
    uint64_t *row = gt_sim_slot_row(*slot);
    *row = (uintptr_t)worker->idle_rows;
    worker->idle_rows = row;
    *slot = 0;
}

void gt_sim_slot_compress(uint64_t *slot, gt_sim_check_worker *worker)
{
    const uint64_t *row = gt_sim_slot_row(*slot);
    uint64_t first = row[0], others = 0;
    for (uint64_t i = 0; i < GT_SIM_LINE_CELLS; i++)
        others |= row[i] ^ (first + (i << GT_SIM_RANK_SHIFT));
    if (others)
        return;
    gt_sim_slot_drop_row(slot, worker);
    *slot = first;
}

size_t gt_sim_chunk_granules(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk, unsigned shift)
{
    return (size_of(shadow, chunk) + (1U << shift) - 1) >> shift;
}

void gt_sim_chunk_refine(const gt_sim_shadow *shadow, gt_sim_chunk *chunk, unsigned shift,
                         gt_sim_check_worker *worker)
{
    size_t granules = gt_sim_chunk_granules(shadow, chunk, shift);
    size_t count = (granules + GT_SIM_LINE_CELLS - 1) / GT_SIM_LINE_CELLS;
    gt_sim_line *lines = gt_sim_scratch_take_zeroed(&worker->scratch, count * sizeof *lines);
    for (size_t i = 0; chunk->lines && i < granules; i++) {
        size_t old = i >> (chunk->shift - shift);
        for (int slot = 0; slot < GT_SIM_CELL_RECORDS; slot++) {
            uint64_t record = gt_sim_slot_get(chunk->lines[old / GT_SIM_LINE_CELLS].slots[slot],
                                              old % GT_SIM_LINE_CELLS);
            if (record)
                gt_sim_slot_set(&lines[i / GT_SIM_LINE_CELLS].slots[slot], i % GT_SIM_LINE_CELLS,
                                record, worker);
        }
    }
    chunk->lines = lines;
    chunk->shift = shift;
}
