/* threadIdx and its kin. Each member reads a special register. */
#pragma once

#include "../../vector_types.h"

#define GT_SIM_COORDINATE(special, axis)                                                           \
    __declspec(property(get = read_##axis)) unsigned axis;                                         \
    GT_SIM_DEVICE_MEMBER static unsigned read_##axis()                                             \
    {                                                                                              \
        return __nvvm_read_ptx_sreg_##special##_##axis();                                          \
    }
#define GT_SIM_BUILT_IN(name, special)                                                             \
    struct gt_sim_##name {                                                                         \
        GT_SIM_COORDINATE(special, x)                                                              \
        GT_SIM_COORDINATE(special, y)                                                              \
        GT_SIM_COORDINATE(special, z)                                                              \
        GT_SIM_DEVICE_MEMBER operator uint3() const { return {x, y, z}; }                          \
        GT_SIM_DEVICE_MEMBER operator dim3() const { return {x, y, z}; }                           \
    };                                                                                             \
    constexpr gt_sim_##name name = {};

GT_SIM_BUILT_IN(threadIdx, tid)
GT_SIM_BUILT_IN(blockIdx, ctaid)
GT_SIM_BUILT_IN(blockDim, ntid)
GT_SIM_BUILT_IN(gridDim, nctaid)

constexpr int warpSize = 32;
