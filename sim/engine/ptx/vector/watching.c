/* The handlers that come before the accesses of a checked program. */
#include "addresses.h"

#include "machine/watch.h"

INLINE bool is_permitted_in_shared(PARAMETERS)
{
    uint64_t first = address_of(op, registers, GT_PTX_IN_SHARED, gt_ptx_first_lane(mask));
    const gt_sim_permit *permit = gt_ptx_permit_of(warp->block, op, true, first);
    if (permit->size < op->size || *permit->phase != permit->granted_in)
        return false;
    uint32_t shift = (uint32_t)((uint64_t)op->offset + (uintptr_t)warp->shared - permit->start);
    u32_chunk limit = (u32_chunk){0} + (uint32_t)(permit->size - op->size);
    uint32_t outside = 0;
    EACH_CHUNK(lane, WORDS)
        outside |= (uint32_t)COMPARE_CHUNKS(u32, limit, CHUNK(u32, ADDRESS, lane) + shift, LT)
                   << lane;
    return !(outside & mask);
}

INLINE bool mark_range(const gt_sim_permit *permit, uint64_t address, size_t size)
{
    const gt_sim_marks *marks = permit->marks;
    if (size > permit->size || address - permit->start > permit->size - size)
        return false;
    if (!marks)
        return true;
    uint64_t offset = address - marks->start;
    if ((offset | size) % 4 || !gt_sim_page_is_open(marks, offset) ||
        !gt_sim_page_is_open(marks, offset + size - 1))
        return false;
    gt_sim_mark_words(marks, offset, size);
    return true;
}

/* `pointers` are those of find_pointers. */
INLINE bool mark_scattered(const gt_sim_permit *permit, const uint64_t *pointers, unsigned size)
{
    u64_chunk limit = (u64_chunk){0} + (permit->size - size);
    uint32_t outside = permit->size < size;
    EACH_CHUNK(lane, DWORDS)
        outside |=
            (uint32_t)COMPARE_CHUNKS(u64, limit, CHUNK(u64, pointers, lane) - permit->start, LT);
    if (outside || !permit->marks)
        return !outside;
    /* A mark in a page that is not open is harmless, since the event that follows opens it. */
    gt_sim_marks marks = *permit->marks;
    const volatile uint64_t *stored = pointers;
    bool are_open = true;
    EACH_CHUNK(lane, 1) {
        uint64_t offset = stored[lane] - marks.start;
        are_open &= gt_sim_page_is_open(&marks, offset);
        gt_sim_mark_words(&marks, offset, size);
    }
    return are_open;
}

INLINE bool is_permitted(const gt_sim_permit *permit, const uint64_t *pointers, unsigned size)
{
    return size == 4    ? mark_scattered(permit, pointers, 4)
           : size == 8  ? mark_scattered(permit, pointers, 8)
           : size == 16 ? mark_scattered(permit, pointers, 16)
                        : !permit->marks && mark_scattered(permit, pointers, size);
}

/* Any addresses. */
INLINE void watch_scattered(PARAMETERS, gt_ptx_addressing addressing)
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
    } else if (op->may_have_permit &&
               is_permitted(gt_ptx_permit_of(warp->block, op, false, 0), addresses, op->size)) {
        return;
    }
    leave_vectors();
    gt_ptx_watch_access(warp, is_shared, GT_SIM_SCATTERED, 0, addresses);
}

INLINE bool is_range(const gt_ptx_op *op, char *registers, uint32_t mask,
                     gt_ptx_addressing addressing, gt_sim_access_shape *shape)
{
    bool is_row = is_contiguous(op, registers, mask, addressing, op->size);
    *shape = is_row ? GT_SIM_CONTIGUOUS : GT_SIM_UNIFORM;
    return (is_row || is_uniform(op, registers, mask, addressing)) &&
           !(address_of(op, registers, addressing, gt_ptx_first_lane(mask)) & foreign_bits(1));
}

INLINE bool is_range_permitted(PARAMETERS, gt_ptx_addressing addressing, gt_sim_access_shape shape)
{
    unsigned first = gt_ptx_first_lane(mask),
             count = shape == GT_SIM_UNIFORM ? 1 : (unsigned)__builtin_popcount(mask);
    bool has_gaps = shape == GT_SIM_CONTIGUOUS && (mask + (1U << first)) & mask;
    return !has_gaps &&
           mark_range(gt_ptx_permit_of(warp->block, op, false, 0),
                      address_of(op, registers, addressing, first), (size_t)count * op->size);
}

INLINE bool are_rows_permitted(PARAMETERS, gt_ptx_addressing addressing)
{
    EACH_ROW(start) {
        uint32_t lanes = lanes_of_row(mask, start);
        gt_sim_access_shape shape;
        if (lanes && !(is_range(op, registers, lanes, addressing, &shape) &&
                       is_range_permitted(op, registers, lanes, warp, addressing, shape)))
            return false;
    }
    return true;
}

INLINE void watch(PARAMETERS, gt_ptx_addressing addressing)
{
    bool is_shared = addressing == GT_PTX_IN_SHARED, may_skip = !is_shared && op->may_have_permit;
    unsigned first = gt_ptx_first_lane(mask);
    gt_sim_access_shape shape;
    warp->running.at = op;
    warp->running.lanes = mask;
    if (!is_range(op, registers, mask, addressing, &shape)) {
        if (!may_skip || !are_rows_permitted(ARGUMENTS, addressing))
            watch_scattered(ARGUMENTS, addressing);
    } else if (!may_skip || !is_range_permitted(ARGUMENTS, addressing, shape)) {
        uint64_t address = address_of(op, registers, addressing, first);
        leave_vectors();
        gt_ptx_watch_access(warp, is_shared, shape,
                            address - (shape == GT_SIM_UNIFORM ? 0 : first * op->size), NULL);
    }
}

/* The event lies on the stack, so it is sent from a function of its own. */
#define WATCH_HANDLER(name, addressing)                                                            \
    static __attribute__((noinline)) void send_##name(PARAMETERS)                                  \
    {                                                                                              \
        watch(ARGUMENTS, addressing);                                                              \
    }                                                                                              \
    HANDLER(watch_##name)                                                                          \
    {                                                                                              \
        send_##name(ARGUMENTS);                                                                    \
        NEXT();                                                                                    \
    }
WATCH_HANDLER(by_pointer, GT_PTX_BY_POINTER)
WATCH_HANDLER(by_index, GT_PTX_BY_INDEX)
WATCH_HANDLER(shared, GT_PTX_IN_SHARED)

HANDLER(watch_shared_unless_permitted)
{
    if (op->may_have_permit && is_permitted_in_shared(ARGUMENTS))
        NEXT();
    else
        HAND_TO(watch_shared);
}

void EXPORTED(gt_ptx_add_watching)(gt_ptx_handlers *handlers)
{
    handlers->watch_access[GT_PTX_BY_POINTER] = watch_by_pointer;
    handlers->watch_access[GT_PTX_BY_INDEX] = watch_by_index;
    handlers->watch_access[GT_PTX_IN_SHARED] = watch_shared_unless_permitted;
}
