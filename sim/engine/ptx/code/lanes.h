/* A register of a warp: one value for each of its 32 lanes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GT_PTX_LANES = 32 };

#define GT_PTX_ALL_LANES UINT32_MAX

/* A register of 32 bits or fewer has only the first 128 bytes, and the bits of a lane above its
 * type's are unspecified. A predicate has only `mask`. */
typedef union __attribute__((may_alias)) {
    uint32_t mask;
    uint32_t u32[GT_PTX_LANES];
    int32_t s32[GT_PTX_LANES];
    float f32[GT_PTX_LANES];
    uint64_t u64[GT_PTX_LANES];
    int64_t s64[GT_PTX_LANES];
    double f64[GT_PTX_LANES];
} gt_ptx_lanes;

#define GT_PTX_EACH_LANE(lane, lanes)                                                              \
    for (uint32_t rest_##lane = (lanes), lane;                                                     \
         rest_##lane && (lane = (uint32_t)__builtin_ctz(rest_##lane), true);                       \
         rest_##lane &= rest_##lane - 1)
