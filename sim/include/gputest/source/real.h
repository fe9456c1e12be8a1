/* The fast intrinsics, and those with a chosen rounding. */
#pragma once

#include "../real.h"
#include "../rounding.h"

/* The fast intrinsics are the accurate functions. They are macros because glibc declares these
 * names for itself. */
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf gt_sim_fast_powf

GT_SIM_INLINE float gt_sim_fast_powf(float x, float y)
{
    return x < 0 ? NAN : powf(x, y);
}
GT_SIM_INLINE float __fdividef(float x, float y)
{
    return x / y;
}
GT_SIM_INLINE float __frsqrt_rn(float x)
{
    return rsqrtf(x);
}
GT_SIM_INLINE float __saturatef(float x)
{
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

/* Arithmetic and conversions with a chosen rounding */

#define GT_SIM_ARITHMETIC(p, T, mode)                                                              \
    GT_SIM_INLINE T __##p##add_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_SUM, GT_SIM_##mode, a, b, 0);                         \
    }                                                                                              \
    GT_SIM_INLINE T __##p##sub_##mode(T a, T b)                                                    \
    {                                                                                              \
        return __##p##add_##mode(a, -b);                                                           \
    }                                                                                              \
    GT_SIM_INLINE T __##p##mul_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_PRODUCT, GT_SIM_##mode, a, b, 0);                     \
    }                                                                                              \
    GT_SIM_INLINE T __##p##div_##mode(T a, T b)                                                    \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_QUOTIENT, GT_SIM_##mode, a, b, 0);                    \
    }                                                                                              \
    GT_SIM_INLINE T __##p##rcp_##mode(T a)                                                         \
    {                                                                                              \
        return __##p##div_##mode(1, a);                                                            \
    }                                                                                              \
    GT_SIM_INLINE T __##p##sqrt_##mode(T a)                                                        \
    {                                                                                              \
        return gt_sim_##T##_operation(GT_SIM_ROOT, GT_SIM_##mode, a, 0, 0);                        \
    }
#define GT_SIM_CONVERSIONS(name, Integer, mode)                                                    \
    GT_SIM_INLINE Integer __float2##name##_##mode(float x)                                         \
    {                                                                                              \
        return gt_sim::to_integer<Integer>(x, GT_SIM_##mode);                                      \
    }                                                                                              \
    GT_SIM_INLINE Integer __double2##name##_##mode(double x)                                       \
    {                                                                                              \
        return gt_sim::to_integer<Integer>(x, GT_SIM_##mode);                                      \
    }                                                                                              \
    GT_SIM_INLINE float __##name##2float_##mode(Integer x)                                         \
    {                                                                                              \
        return gt_sim_to_float(gt_sim::sticky_double(x), GT_SIM_##mode);                           \
    }                                                                                              \
    GT_SIM_INLINE double __##name##2double_##mode(Integer x)                                       \
    {                                                                                              \
        return gt_sim::to_double(x, GT_SIM_##mode);                                                \
    }
#define GT_SIM_ROUNDED(mode)                                                                       \
    GT_SIM_ARITHMETIC(f, float, mode)                                                              \
    GT_SIM_ARITHMETIC(d, double, mode)                                                             \
    GT_SIM_CONVERSIONS(int, int, mode)                                                             \
    GT_SIM_CONVERSIONS(uint, unsigned, mode)                                                       \
    GT_SIM_CONVERSIONS(ll, long long, mode)                                                        \
    GT_SIM_CONVERSIONS(ull, unsigned long long, mode)                                              \
    GT_SIM_INLINE float __double2float_##mode(double x)                                            \
    {                                                                                              \
        return gt_sim_to_float(x, GT_SIM_##mode);                                                  \
    }                                                                                              \
    GT_SIM_INLINE float __fmaf_##mode(float a, float b, float c)                                   \
    {                                                                                              \
        return gt_sim_float_operation(GT_SIM_FUSED, GT_SIM_##mode, a, b, c);                       \
    }                                                                                              \
    GT_SIM_INLINE float __fmaf_ieee_##mode(float a, float b, float c)                              \
    {                                                                                              \
        return __fmaf_##mode(a, b, c);                                                             \
    }                                                                                              \
    GT_SIM_INLINE double __fma_##mode(double a, double b, double c)                                \
    {                                                                                              \
        return gt_sim_double_operation(GT_SIM_FUSED, GT_SIM_##mode, a, b, c);                      \
    }

GT_SIM_ROUNDINGS(GT_SIM_ROUNDED)
