/* The 4-bit and 6-bit floats. They are for storage, like the 8-bit ones, and have no infinity and
 * no NaN. */
#pragma once
#define __CUDA_FP4_H__
#define __CUDA_FP6_H__
#define __CUDA_FP4_TYPES_EXIST__
#define __CUDA_FP6_TYPES_EXIST__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t, __nv_fp6_storage_t;
typedef unsigned short __nv_fp4x4_storage_t, __nv_fp6x2_storage_t;
typedef unsigned int __nv_fp6x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;
typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus
extern "C++" {

namespace gt_sim
{

template <int Exponent, int Fraction>
struct TinyFormat {
    static constexpr unsigned sign = 1U << (Exponent + Fraction);
    static constexpr int slot = Exponent + Fraction < 4 ? 4 : 8;

    GT_SIM_UNCOUNTED static float widen(unsigned bits)
    {
        const unsigned exponent = bits % sign >> Fraction, fraction = bits % (1U << Fraction);
        const unsigned steps = exponent ? (fraction | 1U << Fraction) << (exponent - 1) : fraction;
        const float size = float(steps) / float(1U << (Fraction + (1 << (Exponent - 1)) - 2));
        return bits & sign ? -size : size;
    }

    /* Rounds to the nearest or toward zero. It saturates, and makes a NaN the greatest number. */
    GT_SIM_UNCOUNTED static unsigned char narrow(double value,
                                                 cudaRoundMode mode = cudaRoundNearest)
    {
        if (__builtin_isnan(value))
            return sign - 1;
        const bool is_negative = bit_cast<uint64_t>(value) >> 63;
        const double size = is_negative ? -value : value;
        unsigned bits = 0;
        while (bits < sign - 1 && widen(bits + 1) <= size)
            bits++;
        if (bits < sign - 1 && mode == cudaRoundNearest) {
            const double middle = (widen(bits) + widen(bits + 1)) / 2;
            bits += size > middle || (size == middle && bits % 2);
        }
        return (unsigned char)(is_negative ? bits | sign : bits);
    }
};

typedef TinyFormat<2, 1> E2M1;
typedef TinyFormat<2, 3> E2M3;
typedef TinyFormat<3, 2> E3M2;

} // namespace gt_sim

GT_SIM_INLINE __nv_fp4_storage_t __nv_cvt_double_to_fp4(double value, __nv_fp4_interpretation_t,
                                                        cudaRoundMode mode)
{
    return gt_sim::E2M1::narrow(value, mode);
}
GT_SIM_INLINE __nv_fp6_storage_t __nv_cvt_double_to_fp6(double value,
                                                        __nv_fp6_interpretation_t format,
                                                        cudaRoundMode mode)
{
    return format == __NV_E2M3 ? gt_sim::E2M3::narrow(value, mode)
                               : gt_sim::E3M2::narrow(value, mode);
}
GT_SIM_INLINE __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t bits, __nv_fp4_interpretation_t)
{
    return {gt_sim::to_half(gt_sim::E2M1::widen(bits), GT_SIM_rn)};
}
GT_SIM_INLINE __half_raw __nv_cvt_fp6_to_halfraw(__nv_fp6_storage_t bits,
                                                 __nv_fp6_interpretation_t format)
{
    return {gt_sim::to_half(
        format == __NV_E2M3 ? gt_sim::E2M3::widen(bits) : gt_sim::E3M2::widen(bits), GT_SIM_rn)};
}

#define GT_SIM_TO_TINY(fp, name, From, value)                                                      \
    GT_SIM_INLINE __nv_##fp##_storage_t __nv_cvt_##name##_to_##fp(                                 \
        From from, __nv_##fp##_interpretation_t format, cudaRoundMode mode)                        \
    {                                                                                              \
        return __nv_cvt_double_to_##fp(value, format, mode);                                       \
    }
#define GT_SIM_TO_TINY_PAIR(fp, slot, name, From)                                                  \
    GT_SIM_INLINE __nv_##fp##x2_storage_t __nv_cvt_##name##2_to_##fp##x2(                          \
        From from, __nv_##fp##_interpretation_t format, cudaRoundMode mode)                        \
    {                                                                                              \
        return __nv_##fp##x2_storage_t(__nv_cvt_##name##_to_##fp({from.x}, format, mode) |         \
                                       __nv_cvt_##name##_to_##fp({from.y}, format, mode) << slot); \
    }
#define GT_SIM_TINY_CONVERSIONS(fp, slot)                                                          \
    GT_SIM_TO_TINY(fp, float, float, from)                                                         \
    GT_SIM_TO_TINY(fp, halfraw, __half_raw, gt_sim::from_half(from.x))                             \
    GT_SIM_TO_TINY(fp, bfloat16raw, __nv_bfloat16_raw, gt_sim::from_bfloat16(from.x))              \
    GT_SIM_TO_TINY_PAIR(fp, slot, double, double2)                                                 \
    GT_SIM_TO_TINY_PAIR(fp, slot, float, float2)                                                   \
    GT_SIM_TO_TINY_PAIR(fp, slot, halfraw, __half2_raw)                                            \
    GT_SIM_TO_TINY_PAIR(fp, slot, bfloat16raw, __nv_bfloat162_raw)                                 \
    GT_SIM_INLINE __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t bits,          \
                                                            __nv_##fp##_interpretation_t format)   \
    {                                                                                              \
        return {__nv_cvt_##fp##_to_halfraw((unsigned char)bits, format).x,                         \
                __nv_cvt_##fp##_to_halfraw((unsigned char)(bits >> slot), format).x};              \
    }

GT_SIM_TINY_CONVERSIONS(fp4, 4)
GT_SIM_TINY_CONVERSIONS(fp6, 8)

GT_SIM_FP8_TYPES(fp4, e2m1, gt_sim::E2M1)
GT_SIM_FP8_TYPES(fp6, e2m3, gt_sim::E2M3)
GT_SIM_FP8_TYPES(fp6, e3m2, gt_sim::E3M2)
}
#endif
