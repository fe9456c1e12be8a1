/* The handlers that come before the accesses of a checked program. Each does what its permit asks,
 * or else sends an event. */
#include "addresses.h"
#include "claims.h"

#include "machine/watch.h"

/* Of the lanes that lie side by side from the first, or 0 if there are others too. */
INLINE unsigned run_length(uint32_t mask)
{
    return (mask + (mask & -mask)) & mask ? 0 : (unsigned)__builtin_popcount(mask);
}

/* How often a granule can be doubled to give an access, which is negative if it is larger. */
INLINE int spread_of(const gt_ptx_op *op, unsigned shift)
{
    return __builtin_ctz(op->size) - (int)shift;
}

/* Shared memory. */

INLINE void claim_lanes(PARAMETERS, const gt_sim_permit *permit, gt_sim_claim_kind kind,
                        unsigned spread, gt_sim_claim_tally *tally)
{
    gt_sim_shared_claims claims = *permit->claims;
    gt_sim_claiming_warp by = gt_sim_claiming_warp_of(permit->claimant, warp->number);
    uint32_t bias = (uint32_t)((uint64_t)op->offset + (uintptr_t)warp->shared -
                               gt_sim_claims_origin(permit->start));
    const any_u32 *addresses = ADDRESS->u32;
    GT_PTX_EACH_LANE(lane, mask)
        gt_sim_claim_shared(
            claims.writers, claims.readers, kind,
            (gt_sim_granules){(addresses[lane] + bias) >> claims.shift, 1U << spread, spread, lane},
            by, tally);
}

INLINE void claim_run(PARAMETERS, const gt_sim_permit *permit, gt_sim_claim_kind kind,
                      unsigned count, unsigned spread, gt_sim_claim_tally *tally)
{
    const gt_sim_shared_claims *claims = permit->claims;
    unsigned first = gt_ptx_first_lane(mask);
    size_t offset = address_of(op, registers, GT_PTX_IN_SHARED, first) + (uintptr_t)warp->shared -
                    gt_sim_claims_origin(permit->start);
    claim_shared_run(claims->writers, claims->readers, kind,
                     (gt_sim_granules){offset >> claims->shift, count << spread, spread, first},
                     gt_sim_claiming_warp_of(permit->claimant, warp->number), tally);
}

INLINE bool claim(PARAMETERS, const gt_sim_permit *permit, gt_sim_claim_kind kind)
{
    gt_sim_claim_tally tally = {0};
    int spread = spread_of(op, permit->claims->shift);
    if (UNLIKELY(spread < 0))
        return false;
    if (run_length(mask) >= WORDS &&
        is_contiguous(op, registers, mask, GT_PTX_IN_SHARED, op->size)) {
        claim_run(ARGUMENTS, permit, kind, run_length(mask), (unsigned)spread, &tally);
        return gt_sim_claims_settle(permit->claims, kind, tally);
    }
    /* Two lanes are as good as any number. */
    if (is_uniform(op, registers, mask, GT_PTX_IN_SHARED))
        mask = (mask & -mask) | (kind == GT_SIM_CLAIM_NOTHING ? 0 : 1U << last_lane(mask));
    if (spread)
        claim_lanes(ARGUMENTS, permit, kind, (unsigned)spread, &tally);
    else
        claim_lanes(ARGUMENTS, permit, kind, 0, &tally);
    return gt_sim_claims_settle(permit->claims, kind, tally);
}

/* The permit of the variable that all the lanes lie in, or NULL. */
INLINE const gt_sim_permit *shared_permit(PARAMETERS, const gt_sim_permit *permit)
{
    uintptr_t shift = (uintptr_t)warp->shared - permit->start;
    if (permit->size < op->size || !permit->claims)
        return NULL;
    u32_chunk limit = broadcast((uint32_t)(permit->size - op->size));
    uint32_t outside = 0;
    EACH_CHUNK(lane, WORDS)
        outside |= (uint32_t)COMPARE_CHUNKS(
                       u32, limit,
                       CHUNK(u32, ADDRESS, lane) + (uint32_t)((uint64_t)op->offset + shift), LT)
                   << lane;
    return outside & mask ? NULL : permit;
}

INLINE gt_sim_usage shared_use_by(const gt_ptx_op *op)
{
    return op->kind == GT_SIM_LOAD    ? GT_SIM_ONLY_LOADED
           : op->kind == GT_SIM_STORE ? GT_SIM_CLAIMED
                                      : GT_SIM_ONLY_ATOMIC;
}

INLINE bool is_permitted_in_shared(PARAMETERS)
{
    uint64_t first = address_of(op, registers, GT_PTX_IN_SHARED, gt_ptx_first_lane(mask));
    const gt_sim_permit *permit =
        gt_ptx_permit_for(warp->block, op, (uintptr_t)warp->shared + first);
    if (!permit || !shared_permit(ARGUMENTS, permit) ||
        (op->may_be_collective && !permit->is_in_library_kernel))
        return false;
    gt_sim_usage usage = gt_sim_shared_usage(permit->claims, shared_use_by(op));
    if (usage == GT_SIM_UNUSED)
        return false;
    if (usage != GT_SIM_CLAIMED && !*permit->claims->unwritten)
        return true;
    if (!permit->claims->writers)
        return false;
    if (usage != GT_SIM_CLAIMED)
        return claim(ARGUMENTS, permit, GT_SIM_CLAIM_NOTHING);
    if (op->kind == GT_SIM_LOAD)
        return claim(ARGUMENTS, permit, GT_SIM_CLAIM_TO_LOAD);
    return op->kind == GT_SIM_STORE && claim(ARGUMENTS, permit, GT_SIM_CLAIM_TO_STORE);
}

/* Global memory. */

INLINE uint32_t *owners_at(const gt_sim_permit *permit, size_t offset)
{
    return atomic_load_explicit(&permit->owners[offset / GT_SIM_CHUNK_SIZE], memory_order_acquire);
}

INLINE bool settle_owners(const gt_sim_permit *permit, gt_sim_owner_tally tally)
{
    permit->claimant->granules_owned += tally.taken;
    return !tally.conflicts &&
           !(permit->kind == GT_SIM_LOAD && permit->has_unwritten && tally.not_stored);
}

INLINE uint32_t first_thread(const gt_sim_permit *permit, const gt_ptx_warp *warp)
{
    return permit->claimant->first_thread + warp->number * GT_PTX_LANES;
}

/* For `count` lanes that lie side by side in one chunk, from `lane` at `offset`. */
INLINE bool own_range(const gt_ptx_op *op, const gt_ptx_warp *warp, const gt_sim_permit *permit,
                      size_t offset, unsigned lane, unsigned count)
{
    uint32_t *owners = owners_at(permit, offset);
    int spread = spread_of(op, permit->owner_shift);
    if (!owners || op->kind == GT_SIM_ATOMIC)
        return owners;
    if (UNLIKELY(spread < 0 || offset & (op->size - 1U)))
        return false;
    gt_sim_owner_tally tally = {0};
    size_t first = offset % GT_SIM_CHUNK_SIZE >> permit->owner_shift;
    own_run(owners, op->kind == GT_SIM_STORE,
            (gt_sim_granules){first, count << spread, (unsigned)spread, lane},
            first_thread(permit, warp), &tally);
    return settle_owners(permit, tally);
}

INLINE bool mark_range(const gt_sim_marks *marks, uint64_t address, size_t size)
{
    uint64_t offset = address - marks->start;
    if ((offset | size) % 4 || !gt_sim_page_is_open(marks, offset) ||
        !gt_sim_page_is_open(marks, offset + size - 1))
        return false;
    /* The commonest sizes are spared a call of memset. */
    if (size == 4 * GT_PTX_LANES)
        gt_sim_mark_words(marks, offset, 4 * GT_PTX_LANES);
    else if (size == 4 * ROW)
        gt_sim_mark_words(marks, offset, 4 * ROW);
    else if (size == 4)
        gt_sim_mark_words(marks, offset, 4);
    else
        gt_sim_mark_words(marks, offset, size);
    return true;
}

/* For lanes that are contiguous or uniform. */
INLINE bool is_range_permitted(PARAMETERS, const gt_sim_permit *permit,
                               gt_ptx_addressing addressing)
{
    unsigned first = gt_ptx_first_lane(mask), count = run_length(mask);
    if (!count || !is_contiguous(op, registers, mask, addressing, op->size)) {
        if ((permit->owners && op->kind != GT_SIM_ATOMIC) ||
            !is_uniform(op, registers, mask, addressing))
            return false;
        count = 1;
    }
    uint64_t address = address_of(op, registers, addressing, first);
    size_t size = (size_t)count * op->size, offset = address - permit->start;
    if (size > permit->size || offset > permit->size - size ||
        (permit->marks && !mark_range(permit->marks, address, size)))
        return false;
    return !permit->owners || (offset % GT_SIM_CHUNK_SIZE + size <= GT_SIM_CHUNK_SIZE &&
                               own_range(op, warp, permit, offset, first, count));
}

INLINE bool are_rows_permitted(PARAMETERS, const gt_sim_permit *permit,
                               gt_ptx_addressing addressing)
{
    EACH_ROW(start) {
        uint32_t lanes = lanes_of_row(mask, start);
        if (lanes && !is_range_permitted(op, registers, lanes, warp, permit, addressing))
            return false;
    }
    return true;
}

/* A mark in a page that is not open is harmless, since the event that follows opens it. */
INLINE bool mark_lanes(gt_sim_marks marks, const volatile uint64_t *pointers, unsigned size)
{
    bool are_open = true;
    EACH_CHUNK(lane, 1) {
        uint64_t offset = pointers[lane] - marks.start;
        are_open &= gt_sim_page_is_open(&marks, offset);
        gt_sim_mark_words(&marks, offset, size);
    }
    return are_open;
}

INLINE bool own_lanes(const gt_ptx_op *op, uint32_t mask, const gt_ptx_warp *warp,
                      const gt_sim_permit *permit, const uint64_t *pointers, unsigned spread)
{
    gt_sim_owner_tally tally = {0};
    gt_sim_permit copy = *permit;
    uint32_t thread = first_thread(permit, warp), *owners = NULL;
    bool is_store = op->kind == GT_SIM_STORE;
    GT_PTX_EACH_LANE(lane, mask) {
        size_t offset = pointers[lane] - copy.start;
        if (!(owners = owners_at(&copy, offset)))
            break;
        gt_sim_granules granules = {offset % GT_SIM_CHUNK_SIZE >> copy.owner_shift, 1U << spread,
                                    spread, lane};
        gt_sim_own(owners, is_store, granules, thread, &tally);
    }
    return settle_owners(permit, tally) && owners;
}

/* `pointers` are those of find_pointers. */
INLINE bool are_lanes_permitted(const gt_ptx_op *op, uint32_t mask, const gt_ptx_warp *warp,
                                const gt_sim_permit *permit, const uint64_t *pointers)
{
    unsigned size = op->size;
    u64_chunk limit = (u64_chunk){0} + (permit->size - size);
    uint32_t outside = permit->size < size;
    EACH_CHUNK(lane, DWORDS)
        outside |=
            (uint32_t)COMPARE_CHUNKS(u64, limit, CHUNK(u64, pointers, lane) - permit->start, LT);
    if (outside)
        return false;
    if (permit->marks && !(size == 4   ? mark_lanes(*permit->marks, pointers, 4)
                           : size == 8 ? mark_lanes(*permit->marks, pointers, 8)
                                       : size == 16 && mark_lanes(*permit->marks, pointers, 16)))
        return false;
    if (!permit->owners)
        return true;
    if (permit->start & (size - 1)) /* so a lane may lie in two chunks */
        return false;
    if (op->kind == GT_SIM_ATOMIC) {
        bool are_saved = true;
        EACH_CHUNK(lane, 1)
            are_saved &= owners_at(permit, pointers[lane] - permit->start) != NULL;
        return are_saved;
    }
    int spread = spread_of(op, permit->owner_shift);
    return spread ? spread > 0 && own_lanes(op, mask, warp, permit, pointers, (unsigned)spread)
                  : own_lanes(op, mask, warp, permit, pointers, 0);
}

INLINE bool is_permitted_in_global(PARAMETERS, gt_ptx_addressing addressing)
{
    uint64_t pointers[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));
    const gt_sim_permit *permit = gt_ptx_permit_for(
        warp->block, op, address_of(op, registers, addressing, gt_ptx_first_lane(mask)));
    if (!permit || permit->claims)
        return false;
    return is_range_permitted(ARGUMENTS, permit, addressing) ||
           are_rows_permitted(ARGUMENTS, permit, addressing) ||
           (find_pointers(op, registers, mask, addressing, op->size, pointers) &&
            are_lanes_permitted(op, mask, warp, permit, pointers));
}

/* Events. */

INLINE void send_scattered(PARAMETERS, gt_ptx_addressing addressing)
{
    uint64_t addresses[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));
    bool is_shared = addressing == GT_PTX_IN_SHARED;
    if (is_shared) {
        EACH_OF_32(lane)
            addresses[lane] = address_of(op, registers, GT_PTX_IN_SHARED, lane);
    } else if (!find_pointers(op, registers, mask, addressing, op->size, addresses)) {
        leave_vectors();
        gt_ptx_watch_generic_access(warp);
        return;
    }
    leave_vectors();
    gt_ptx_watch_access(warp, is_shared, GT_SIM_SCATTERED, 0, addresses);
}

INLINE void send(PARAMETERS, gt_ptx_addressing addressing)
{
    unsigned first = gt_ptx_first_lane(mask);
    uint64_t address = address_of(op, registers, addressing, first);
    bool is_row = is_contiguous(op, registers, mask, addressing, op->size);
    warp->running.at = op;
    warp->running.lanes = mask;
    if (address & foreign_bits(1) || !(is_row || is_uniform(op, registers, mask, addressing))) {
        send_scattered(ARGUMENTS, addressing);
        return;
    }
    leave_vectors();
    gt_ptx_watch_access(warp, addressing == GT_PTX_IN_SHARED,
                        is_row ? GT_SIM_CONTIGUOUS : GT_SIM_UNIFORM,
                        address - (is_row ? first * op->size : 0), NULL);
}

INLINE bool is_permitted(PARAMETERS, gt_ptx_addressing addressing)
{
    if (!op->may_have_permit || warp->undefined)
        return false;
    return addressing == GT_PTX_IN_SHARED ? is_permitted_in_shared(ARGUMENTS)
                                          : is_permitted_in_global(ARGUMENTS, addressing);
}

/* These keep arrays on the stack, so they are functions of their own. */
#define WATCH_HANDLER(name, addressing)                                                            \
    static __attribute__((noinline)) void send_##name(PARAMETERS)                                  \
    {                                                                                              \
        send(ARGUMENTS, addressing);                                                               \
    }                                                                                              \
    static __attribute__((noinline)) bool is_permitted_##name(PARAMETERS)                          \
    {                                                                                              \
        return is_permitted(ARGUMENTS, addressing);                                                \
    }                                                                                              \
    HANDLER(watch_##name)                                                                          \
    {                                                                                              \
        if (!is_permitted_##name(ARGUMENTS))                                                       \
            send_##name(ARGUMENTS);                                                                \
        NEXT();                                                                                    \
    }
WATCH_HANDLER(by_pointer, GT_PTX_BY_POINTER)
WATCH_HANDLER(by_index, GT_PTX_BY_INDEX)
WATCH_HANDLER(shared, GT_PTX_IN_SHARED)

/* The commonest cases, which need no stack frame. */

/* Words of a whole warp or of each of its rows, side by side. */
INLINE bool are_words_permitted(PARAMETERS, gt_ptx_addressing addressing, unsigned count)
{
    const gt_sim_permit *permit = gt_ptx_likely_permit(warp->block, op);
    unsigned first = gt_ptx_first_lane(mask);
    uint64_t address = address_of(op, registers, addressing, first);
    size_t offset = address - permit->start, size = 4 * count;
    if (!is_contiguous(op, registers, mask, addressing, 4) ||
        !gt_ptx_permit_serves(permit, op, address) || offset + size > permit->size ||
        permit->claims || (permit->marks && !mark_range(permit->marks, address, size)))
        return false;
    if (!permit->owners)
        return true;
    uint32_t *owners = owners_at(permit, offset);
    gt_sim_owner_tally tally = {0};
    if (!owners || permit->owner_shift != 2 ||
        offset % GT_SIM_CHUNK_SIZE + size > GT_SIM_CHUNK_SIZE)
        return false;
    own_run(owners, op->kind == GT_SIM_STORE,
            (gt_sim_granules){offset % GT_SIM_CHUNK_SIZE / 4, count, 0, first},
            first_thread(permit, warp), &tally);
    return settle_owners(permit, tally);
}

#define WORDS_HANDLER(name, addressing)                                                            \
    HANDLER(watch_rows_##name)                                                                     \
    {                                                                                              \
        if (are_words_permitted(op, registers, lanes_of_row(GT_PTX_ALL_LANES, 0), warp,            \
                                addressing, ROW) &&                                                \
            are_words_permitted(op, registers, lanes_of_row(GT_PTX_ALL_LANES, ROW), warp,          \
                                addressing, ROW))                                                  \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(watch_##name);                                                                 \
    }                                                                                              \
    HANDLER(watch_words_##name)                                                                    \
    {                                                                                              \
        if (mask != GT_PTX_ALL_LANES || warp->undefined)                                           \
            HAND_TO(watch_##name);                                                                 \
        else if (are_words_permitted(op, registers, GT_PTX_ALL_LANES, warp, addressing,            \
                                     GT_PTX_LANES))                                                \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(watch_rows_##name);                                                            \
    }
WORDS_HANDLER(by_pointer, GT_PTX_BY_POINTER)
WORDS_HANDLER(by_index, GT_PTX_BY_INDEX)

/* For a variable that has claims to words, and is in use with them since the last barrier. */
INLINE bool claim_words(PARAMETERS, gt_sim_claim_kind kind)
{
    const gt_sim_permit *permit = gt_ptx_likely_permit(warp->block, op);
    gt_sim_claim_tally tally = {0};
    if (mask == GT_PTX_ALL_LANES &&
        is_contiguous(op, registers, GT_PTX_ALL_LANES, GT_PTX_IN_SHARED, 4))
        claim_run(op, registers, GT_PTX_ALL_LANES, warp, permit, kind, GT_PTX_LANES, 0, &tally);
    else if (run_length(mask) >= WORDS && is_contiguous(op, registers, mask, GT_PTX_IN_SHARED, 4))
        claim_run(ARGUMENTS, permit, kind, run_length(mask), 0, &tally);
    else
        claim_lanes(ARGUMENTS, permit, kind, 0, &tally);
    return gt_sim_claims_settle(permit->claims, kind, tally);
}

#define CLAIM_HANDLER(name, kind)                                                                  \
    HANDLER(name)                                                                                  \
    {                                                                                              \
        if (claim_words(ARGUMENTS, kind))                                                          \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(watch_shared);                                                                 \
    }
CLAIM_HANDLER(claim_words_to_load, GT_SIM_CLAIM_TO_LOAD)
CLAIM_HANDLER(claim_words_to_store, GT_SIM_CLAIM_TO_STORE)

INLINE bool has_claims_to_words(const gt_ptx_op *op, const gt_sim_shared_claims *claims)
{
    return op->size == 4 && claims->shift == 2; /* which it is not without claims */
}

/* Most loads are of a tile that is complete, and that nothing changes until the next barrier. */
HANDLER(watch_shared_load)
{
    const gt_sim_permit *permit = shared_permit(ARGUMENTS, gt_ptx_likely_permit(warp->block, op));
    gt_sim_usage usage =
        permit ? gt_sim_shared_usage(permit->claims, GT_SIM_ONLY_LOADED) : GT_SIM_UNUSED;
    if (LIKELY(usage == GT_SIM_ONLY_LOADED && !*permit->claims->unwritten))
        NEXT();
    else if (usage == GT_SIM_CLAIMED && has_claims_to_words(op, permit->claims) &&
             !is_uniform(op, registers, mask, GT_PTX_IN_SHARED))
        HAND_TO(claim_words_to_load);
    else
        HAND_TO(watch_shared);
}

HANDLER(watch_shared_store)
{
    const gt_sim_permit *permit = shared_permit(ARGUMENTS, gt_ptx_likely_permit(warp->block, op));
    if (permit && has_claims_to_words(op, permit->claims) && !warp->undefined &&
        (!op->may_be_collective || permit->is_in_library_kernel) &&
        gt_sim_shared_usage(permit->claims, GT_SIM_CLAIMED) == GT_SIM_CLAIMED)
        HAND_TO(claim_words_to_store);
    else
        HAND_TO(watch_shared);
}

void EXPORTED(gt_ptx_add_watching)(gt_ptx_handlers *handlers)
{
    handlers->watch_access[GT_PTX_BY_POINTER] = watch_by_pointer;
    handlers->watch_access[GT_PTX_BY_INDEX] = watch_by_index;
    handlers->watch_access[GT_PTX_IN_SHARED] = watch_shared;
    handlers->watch_words[GT_PTX_BY_POINTER] = watch_words_by_pointer;
    handlers->watch_words[GT_PTX_BY_INDEX] = watch_words_by_index;
    handlers->watch_shared_load = watch_shared_load;
    handlers->watch_shared_store = watch_shared_store;
}
