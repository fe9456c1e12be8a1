/* Claims stand in for the race checker's records in a speculative attempt. They can only tell that
 * there is no race, in the ways that most kernels have none, and so take 32 bits and a few
 * instructions. When one fails, the launch is run again with records
 * for that variable or allocation.
 *
 * A claim that fails leaves its cause in place, so trying it again fails too. */
#pragma once

#include "lanes.h"

/* What a speculative attempt assumes of an allocation during a launch, or of a shared variable
 * between two barriers. Loads alone, or atomics alone, need no claims and no records. */
typedef enum {
    GT_SIM_UNUSED,
    GT_SIM_ONLY_LOADED,
    GT_SIM_ONLY_ATOMIC,
    GT_SIM_CLAIMED,
    GT_SIM_RECORDED,
} gt_sim_usage;

enum { GT_SIM_CHUNK_SIZE = 4096, GT_SIM_MOST_GRANULE_SHIFT = 4 };

/* Of the largest granule that divides all the numbers whose bits these are. */
static inline unsigned gt_sim_granule_shift(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits | 1 << GT_SIM_MOST_GRANULE_SHIFT);
}

/* A claim to a granule of shared memory:
 *
 *     0 | time (18) | atomic (1) | many warps (1) | warp (5) | many lanes (1) | lane (5) */
enum {
    GT_SIM_CLAIM_MANY_LANES = 1 << 5,
    GT_SIM_CLAIM_WARP = 1 << 6,
    GT_SIM_CLAIM_MANY_WARPS = 1 << 11,
    GT_SIM_CLAIM_ATOMIC = 1 << 12,
    GT_SIM_CLAIM_TICK = 1 << 13,
};

/* A block, as its claims know it. Its times are in their position in a claim. */
typedef struct {
    int32_t start, barrier, latest;
    int32_t met[GT_SIM_MAX_WARPS]; /* at a barrier of the whole warp */
    uint32_t first_thread;         /* in the grid, from 1 */
    uint64_t granules_owned;       /* by it and the blocks whose place it has taken */
} gt_sim_claimant;

/* One shared variable of one block. */
typedef struct gt_sim_shared_claims {
    const uint64_t *barrier; /* changes at each of the block's */
    uint64_t usage_since;
    gt_sim_usage usage;
    bool is_updated; /* it is known to be used in more than one way between two barriers */
    size_t *unwritten;
    int32_t *writers, *readers; /* for each granule; NULL if the variable has records */
    unsigned shift;             /* of a granule */
} gt_sim_shared_claims;

/* The granules of a variable count from the multiple of the largest at or before its start. */
static inline uintptr_t gt_sim_claims_origin(uintptr_t start)
{
    return start >> GT_SIM_MOST_GRANULE_SHIFT << GT_SIM_MOST_GRANULE_SHIFT;
}

static inline size_t gt_sim_claim_count(size_t size, unsigned shift)
{
    return ((size >> GT_SIM_MOST_GRANULE_SHIFT) + 2) << (GT_SIM_MOST_GRANULE_SHIFT - shift);
}

/* Notes that the variable is about to be used so. Returns its usage, in which GT_SIM_CLAIMED stands
 * for records too, or GT_SIM_UNUSED if that has proved wrong. */
GT_SIM_ALWAYS_INLINE gt_sim_usage gt_sim_shared_usage(gt_sim_shared_claims *claims,
                                                      gt_sim_usage use)
{
    if (claims->usage_since != *claims->barrier) {
        claims->usage_since = *claims->barrier;
        claims->usage = claims->is_updated ? GT_SIM_CLAIMED : use;
    }
    return claims->usage == use || claims->usage == GT_SIM_CLAIMED ? claims->usage : GT_SIM_UNUSED;
}

/* A warp, for one access. */
typedef struct {
    int32_t start, barrier, met;
    int32_t claim; /* of its lane 0 */
} gt_sim_claiming_warp;

GT_SIM_ALWAYS_INLINE gt_sim_claiming_warp gt_sim_claiming_warp_of(const gt_sim_claimant *block,
                                                                  unsigned warp)
{
    int32_t met = block->met[warp] > block->barrier ? block->met[warp] : block->barrier;
    return (gt_sim_claiming_warp){block->start, block->barrier, met,
                                  met + (int32_t)warp * GT_SIM_CLAIM_WARP};
}

GT_SIM_ALWAYS_INLINE int32_t gt_sim_claims_apart(int32_t a, int32_t b)
{
    return (a ^ b) & (GT_SIM_CLAIM_ATOMIC - 1);
}

GT_SIM_ALWAYS_INLINE bool gt_sim_claim_is_before(int32_t earlier, int32_t claim,
                                                 gt_sim_claiming_warp by)
{
    int32_t apart = gt_sim_claims_apart(earlier, claim);
    return earlier < by.barrier || !apart || (apart < GT_SIM_CLAIM_WARP && earlier < by.met);
}

/* One claim that is before whatever both are before. */
GT_SIM_ALWAYS_INLINE int32_t gt_sim_claims_join(int32_t earlier, int32_t claim,
                                                gt_sim_claiming_warp by)
{
    if (gt_sim_claim_is_before(earlier, claim, by))
        return claim;
    bool is_one_warp = gt_sim_claims_apart(earlier, claim) < GT_SIM_CLAIM_WARP;
    return claim | (is_one_warp ? GT_SIM_CLAIM_MANY_LANES : GT_SIM_CLAIM_MANY_WARPS);
}

/* Granules that lie side by side, of which each lane in turn uses 1 << `spread`. */
typedef struct {
    size_t first;
    unsigned count, spread;
    unsigned lane; /* of the first */
} gt_sim_granules;

/* Of `size` bytes from `offset`, all of one lane. */
GT_SIM_ALWAYS_INLINE gt_sim_granules gt_sim_granules_of_lane(size_t offset, size_t size,
                                                             unsigned shift, unsigned lane)
{
    enum { BEYOND_ANY_COUNT = 31 };
    return (gt_sim_granules){offset >> shift, (unsigned)(size >> shift), BEYOND_ANY_COUNT, lane};
}

typedef enum {
    GT_SIM_CLAIM_NOTHING, /* but test that they have been written */
    GT_SIM_CLAIM_TO_LOAD,
    GT_SIM_CLAIM_TO_STORE,
} gt_sim_claim_kind;

/* What claims to shared memory have met with, summed over an access. */
typedef struct {
    bool conflicts;
    int32_t unwritten;
} gt_sim_claim_tally;

GT_SIM_ALWAYS_INLINE void gt_sim_claim_shared(int32_t *restrict writers, int32_t *restrict readers,
                                              gt_sim_claim_kind kind, gt_sim_granules granules,
                                              gt_sim_claiming_warp by, gt_sim_claim_tally *tally)
{
    for (unsigned i = 0; i < granules.count; i++) {
        int32_t claim = by.claim + (int32_t)(granules.lane + (i >> granules.spread));
        int32_t *writer = &writers[granules.first + i], *reader = &readers[granules.first + i];
        tally->unwritten += *writer < by.start;
        if (kind == GT_SIM_CLAIM_NOTHING)
            continue;
        if (__builtin_expect(
                !gt_sim_claim_is_before(*writer, claim, by) ||
                    (kind == GT_SIM_CLAIM_TO_STORE && !gt_sim_claim_is_before(*reader, claim, by)),
                0))
            tally->conflicts = true;
        else if (kind == GT_SIM_CLAIM_TO_STORE)
            *writer = claim;
        else
            *reader = gt_sim_claims_join(*reader, claim, by);
    }
}

/* Ends an access. Returns whether it needs no second look. */
GT_SIM_ALWAYS_INLINE bool gt_sim_claims_settle(const gt_sim_shared_claims *claims,
                                               gt_sim_claim_kind kind, gt_sim_claim_tally tally)
{
    if (kind != GT_SIM_CLAIM_TO_STORE)
        return !tally.conflicts && !tally.unwritten;
    *claims->unwritten -= (size_t)tally.unwritten << claims->shift;
    return !tally.conflicts;
}

/* In global memory, the first thread to use a granule owns it for the rest of the launch. An owner
 * is twice the thread's number, plus this if it has stored there, or 0 for none. */
enum { GT_SIM_OWNER_HAS_STORED = 1 };

typedef struct {
    uint32_t conflicts, taken, not_stored;
} gt_sim_owner_tally;

/* Workers take no lock for this. If two take one granule at once, both count it, and the attempt
 * ends with fewer owners than were counted. `thread` is that of lane 0. */
GT_SIM_ALWAYS_INLINE void gt_sim_own(uint32_t *restrict owners, bool is_store,
                                     gt_sim_granules granules, uint32_t thread,
                                     gt_sim_owner_tally *tally)
{
    uint32_t conflicts = 0, taken = 0, not_stored = 0;
    owners += granules.first;
    for (int32_t i = 0; i < (int32_t)granules.count; i++) {
        uint32_t self = 2 * (thread + granules.lane + (uint32_t)(i >> granules.spread));
        uint32_t before = owners[i], owner = before ? before : self;
        taken += !before;
        conflicts |= owner ^ self;
        not_stored |= ~before;
        owners[i] = owner | is_store;
    }
    tally->conflicts |= conflicts & ~(uint32_t)GT_SIM_OWNER_HAS_STORED;
    tally->taken += taken;
    tally->not_stored |= not_stored & GT_SIM_OWNER_HAS_STORED;
}
