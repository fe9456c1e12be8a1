/* Most loads are of memory that nothing changes meanwhile, and only their bounds matter. The
 * checkers then hand the engine a permit for the whole region, with which it sends no events. */
#pragma once

#include "events.h"

#include <string.h>

enum { GT_SIM_FOOTPRINT_BYTES = 4096, GT_SIM_WHOLE_WORD = 0xF };

/* Where accesses of one kind are noted for the checks between launches. Both arrays are indexed
 * from `start`, and any worker may write a whole word's mark without a lock. */
typedef struct {
    uintptr_t start;
    _Atomic uint8_t *words; /* for each 4 bytes, a bit for each that has been used */
    _Atomic uint8_t *pages; /* not 0 if an event has opened those GT_SIM_FOOTPRINT_BYTES */
} gt_sim_marks;

/* It serves the block that got it, for any site that gt_sim_may_have_permit, of the same kind and
 * in the same memory. It must be dropped when the attempt ends. A misaligned access must fault. */
typedef struct gt_sim_permit {
    uintptr_t start;
    size_t size;           /* 0 for no permit */
    const uint64_t *phase; /* in shared memory, it holds while this is `granted_in` */
    uint64_t granted_in;
    const gt_sim_marks *marks; /* NULL, or where the engine must note what it reads */
} gt_sim_permit;

static inline bool gt_sim_may_have_permit(const gt_sim_site *site, bool is_shared)
{
    if (site->kind == GT_SIM_ATOMIC)
        return is_shared && site->order == GT_SIM_RELAXED &&
               site->flags & GT_SIM_SITE_RESULT_UNUSED;
    return site->kind == GT_SIM_LOAD && site->order == GT_SIM_WEAK &&
           !(site->flags & GT_SIM_SITE_ASYNC);
}

static inline bool gt_sim_page_is_open(const gt_sim_marks *marks, uintptr_t offset)
{
    return atomic_load_explicit(&marks->pages[offset / GT_SIM_FOOTPRINT_BYTES],
                                memory_order_relaxed);
}

/* `offset` and `size` are multiples of 4, and the pages are open, or an event is about to open
 * them. */
static inline void gt_sim_mark_words(const gt_sim_marks *marks, uintptr_t offset, size_t size)
{
    memset((uint8_t *)marks->words + offset / 4, GT_SIM_WHOLE_WORD, size / 4);
}

/* For an engine that runs one thread at a time, cannot restart, and whose sites are
 * GT_SIM_SITE_UNALIGNED: a cheaper form of gt_sim_emit_access, for a site with no library's frames.
 * Returns false, having done nothing that matters, if the whole event must be sent. */
bool gt_sim_try_thread_access(const gt_sim_lanes *thread, const gt_sim_site *site, bool is_shared,
                              uintptr_t address, size_t size);
