/* Walks the lanes of an event. */
#pragma once

#include "events.h"

#define GT_SIM_ALL_LANES UINT32_MAX
#define GT_SIM_ALWAYS_INLINE __attribute__((always_inline)) static inline

#define GT_SIM_EACH_LANE(lane, mask)                                                               \
    for (uint32_t lane##_rest = (mask), lane;                                                      \
         lane##_rest && (lane = (uint32_t)__builtin_ctz(lane##_rest), true);                       \
         lane##_rest &= lane##_rest - 1)

static inline unsigned gt_sim_first_lane(uint32_t mask)
{
    return (unsigned)__builtin_ctz(mask);
}

static inline unsigned gt_sim_last_lane(uint32_t mask)
{
    return 31 - (unsigned)__builtin_clz(mask);
}

/* The index in its block of a lane's thread. */
static inline unsigned gt_sim_lane_rank(const gt_sim_lanes *lanes, unsigned lane)
{
    return lanes->warp * GT_SIM_WARP_SIZE + lane;
}

GT_SIM_ALWAYS_INLINE uintptr_t gt_sim_lane_address(const gt_sim_access *access, unsigned lane)
{
    return access->base + (access->shape == GT_SIM_SCATTERED    ? access->offsets[lane]
                           : access->shape == GT_SIM_CONTIGUOUS ? lane * access->size
                                                                : 0);
}

typedef struct {
    uintptr_t start;
    size_t size;
} gt_sim_span;

/* Takes the first of `*lanes` out of it, with all that use the same bytes or the next ones by the
 * access's shape, and returns their bytes. */
GT_SIM_ALWAYS_INLINE gt_sim_span gt_sim_take_span(const gt_sim_access *access, uint32_t *lanes)
{
    unsigned first = gt_sim_first_lane(*lanes);
    gt_sim_span span = {gt_sim_lane_address(access, first), access->size};
    if (access->shape == GT_SIM_CONTIGUOUS) {
        span.size *= (unsigned)__builtin_ctzll(~(uint64_t)(*lanes >> first));
        *lanes &= *lanes + (1U << first);
    } else {
        *lanes = access->shape == GT_SIM_UNIFORM ? 0 : *lanes & (*lanes - 1);
    }
    return span;
}

/* The part of a range of bits, from `at` up to `end`, that lies in the 64-bit word of `at`. */
GT_SIM_ALWAYS_INLINE uint64_t gt_sim_word_bits(size_t at, size_t end)
{
    return (end - at < 64 ? (UINT64_C(1) << (end - at)) - 1 : UINT64_MAX) << at % 64;
}

#define GT_SIM_EACH_WORD(at, first, end) for (size_t at = (first); at < (end); at = (at | 63) + 1)
