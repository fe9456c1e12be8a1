/* IEEE half precision. */
#pragma once
#define __CUDA_FP16_H__

#include "vector_functions.h"

typedef struct __align__(2) __half_raw
{
    unsigned short x;
}
__half_raw;
typedef struct __align__(4) __half2_raw
{
    unsigned short x, y;
}
__half2_raw;

#ifdef __cplusplus
extern "C++" {
#include "gputest/narrow_conversions.h"

#define GT_T __half
#define GT_T2 __half2
#define GT_RAW __half_raw
#define GT_RAW2 __half2_raw
#define GT_NAME(before, after) before##half##after
#if GT_SIM_PTX_ARCH >= 530
#define GT_INSTRUCTIONS ".f16"
#endif
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define GT_CONVERSIONS 0
#else
#define GT_CONVERSIONS 1
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define GT_OPERATORS 0
#else
#define GT_OPERATORS 1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define GT_PAIR_OPERATORS 0
#else
#define GT_PAIR_OPERATORS 1
#endif
#include "gputest/narrow_float.h"

GT_SIM_INLINE __half2 __half2half2(__half both)
{
    return {both, both};
}
}

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#endif
