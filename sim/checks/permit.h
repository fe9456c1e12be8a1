/* A speculative attempt has little to do for most accesses: see claims.h. The checkers then hand
 * the engine a permit for the whole region, with which it does that itself and sends no events. */
#pragma once

#include "claims.h"

#include <string.h>

enum { GT_SIM_FOOTPRINT_BYTES = 4096, GT_SIM_WHOLE_WORD = 0xF };

/* Where accesses of one kind are noted for the checks between launches. Both arrays are indexed
 * from `start`, and any worker may write a whole word's mark without a lock. */
typedef struct {
    uintptr_t start;
    _Atomic uint8_t *words; /* for each 4 bytes, a bit for each that has been used */
    _Atomic uint8_t *pages; /* not 0 if an event has opened those GT_SIM_FOOTPRINT_BYTES */
} gt_sim_marks;

/* It serves the gt_sim_checked_block that got it until the attempt ends, for any site that
 * gt_sim_may_have_permit. An access that fails any part of it must be sent as an event, and a
 * misaligned one must fault. */
typedef struct gt_sim_permit {
    uintptr_t start;
    size_t size; /* 0 for no permit */
    gt_sim_claimant *claimant;

    /* In shared memory, and otherwise NULL. */
    gt_sim_shared_claims *claims;
    /* If not, it does not serve a site that gt_sim_may_be_collective_store. */
    bool is_in_library_kernel;

    /* In global memory, where it serves accesses of one kind. */
    bool has_unwritten; /* so that a thread may load only what it has stored */
    gt_sim_access_kind kind;
    const gt_sim_marks *marks; /* NULL, or where the engine must note what it uses */
    /* NULL if the region is only loaded. Otherwise it serves a chunk only if that has an entry
     * here, which for a load or a store is the chunk's owners. */
    _Atomic(uint32_t *) *owners;
    unsigned owner_shift;
} gt_sim_permit;

/* An atomic that neither orders anything nor tells its thread anything. */
static inline bool gt_sim_is_reduction(const gt_sim_site *site)
{
    unsigned flags = GT_SIM_SITE_RESULT_UNUSED | GT_SIM_SITE_OVERWRITES | GT_SIM_SITE_ASYNC;
    return site->kind == GT_SIM_ATOMIC && site->order == GT_SIM_RELAXED &&
           (site->flags & flags) == GT_SIM_SITE_RESULT_UNUSED;
}

static inline bool gt_sim_may_have_permit(const gt_sim_site *site, bool is_shared)
{
    if (site->kind != GT_SIM_ATOMIC)
        return site->order == GT_SIM_WEAK && !(site->flags & GT_SIM_SITE_ASYNC);
    return gt_sim_is_reduction(site) &&
           (is_shared || (site->scope == GT_SIM_SCOPE_DEVICE &&
                          site->flags & (GT_SIM_SITE_COMMUTES | GT_SIM_SITE_DEFERRED)));
}

/* Whether it may lie in a user's call of one of CUB's block-wide collectives. */
bool gt_sim_may_be_collective_store(const gt_sim_site *site);

/* For gt_sim_shared_usage. */
static inline gt_sim_usage gt_sim_shared_use_by(const gt_sim_site *site)
{
    return site->kind == GT_SIM_LOAD   ? GT_SIM_ONLY_LOADED
           : gt_sim_is_reduction(site) ? GT_SIM_ONLY_ATOMIC
                                       : GT_SIM_CLAIMED;
}

GT_SIM_ALWAYS_INLINE bool gt_sim_page_is_open(const gt_sim_marks *marks, uintptr_t offset)
{
    return atomic_load_explicit(&marks->pages[offset / GT_SIM_FOOTPRINT_BYTES],
                                memory_order_relaxed);
}

/* `offset` and `size` are multiples of 4, and the pages are open, or an event is about to open
 * them. */
GT_SIM_ALWAYS_INLINE void gt_sim_mark_words(const gt_sim_marks *marks, uintptr_t offset,
                                            size_t size)
{
    memset((uint8_t *)marks->words + offset / 4, GT_SIM_WHOLE_WORD, size / 4);
}
