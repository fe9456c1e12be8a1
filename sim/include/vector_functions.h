/* make_float4 and its kin. */
#pragma once
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define GT_SIM_VECTOR_MAKER(type, parameters, ...)                                                 \
    GT_SIM_INLINE type make_##type parameters                                                      \
    {                                                                                              \
        type made = {__VA_ARGS__};                                                                 \
        return made;                                                                               \
    }
#define GT_SIM_VECTOR_MAKERS(name, T)                                                              \
    GT_SIM_VECTOR_MAKER(name##1, (T x), x)                                                         \
    GT_SIM_VECTOR_MAKER(name##2, (T x, T y), x, y)                                                 \
    GT_SIM_VECTOR_MAKER(name##3, (T x, T y, T z), x, y, z)                                         \
    GT_SIM_VECTOR_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)
#define GT_SIM_WIDE_MAKERS(name, T)                                                                \
    GT_SIM_VECTOR_MAKER(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                             \
    GT_SIM_VECTOR_MAKER(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

GT_SIM_VECTOR_FAMILIES(GT_SIM_VECTOR_MAKERS)
GT_SIM_WIDE_FAMILIES(GT_SIM_WIDE_MAKERS)
