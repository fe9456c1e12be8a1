/* threadIdx and its kin. Each member reads a special register. */
#pragma once

#include "../../vector_types.h"

#include <stddef.h>
#include <utility>

#define GT_SIM_COORDINATE(special, axis)                                                           \
    __declspec(property(get = read_##axis)) unsigned axis;                                         \
    GT_SIM_DEVICE_MEMBER static unsigned read_##axis()                                             \
    {                                                                                              \
        return __nvvm_read_ptx_sreg_##special##_##axis();                                          \
    }
/* With nvcc these are plain structures, so they are tuples here for `auto [x, y, z]`. */
#define GT_SIM_BUILT_IN(name, special)                                                             \
    struct gt_sim_##name {                                                                         \
        GT_SIM_COORDINATE(special, x)                                                              \
        GT_SIM_COORDINATE(special, y)                                                              \
        GT_SIM_COORDINATE(special, z)                                                              \
        GT_SIM_DEVICE_MEMBER operator uint3() const { return {x, y, z}; }                          \
        GT_SIM_DEVICE_MEMBER operator dim3() const { return {x, y, z}; }                           \
        template <size_t Axis>                                                                     \
        GT_SIM_DEVICE_MEMBER unsigned get() const                                                  \
        {                                                                                          \
            return Axis == 0 ? x : Axis == 1 ? y : z;                                              \
        }                                                                                          \
    };                                                                                             \
    template <>                                                                                    \
    struct std::tuple_size<gt_sim_##name> : std::integral_constant<size_t, 3> {                    \
    };                                                                                             \
    template <size_t Axis>                                                                         \
    struct std::tuple_element<Axis, gt_sim_##name> {                                               \
        typedef unsigned type;                                                                     \
    };                                                                                             \
    constexpr gt_sim_##name name = {};

GT_SIM_BUILT_IN(threadIdx, tid)
GT_SIM_BUILT_IN(blockIdx, ctaid)
GT_SIM_BUILT_IN(blockDim, ntid)
GT_SIM_BUILT_IN(gridDim, nctaid)

constexpr int warpSize = 32;
