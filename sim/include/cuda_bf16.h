/* bfloat16. */
#pragma once
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

typedef struct __align__(2) __nv_bfloat16_raw
{
    unsigned short x;
}
__nv_bfloat16_raw;
typedef struct __align__(4) __nv_bfloat162_raw
{
    unsigned short x, y;
}
__nv_bfloat162_raw;

#ifdef __cplusplus
extern "C++" {
#include "gputest/narrow_conversions.h"

#define GT_T __nv_bfloat16
#define GT_T2 __nv_bfloat162
#define GT_RAW __nv_bfloat16_raw
#define GT_RAW2 __nv_bfloat162_raw
#define GT_NAME(before, after) before##bfloat16##after
#if GT_SIM_PTX_ARCH >= 900
#define GT_INSTRUCTIONS ".bf16"
#endif
#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define GT_CONVERSIONS 0
#else
#define GT_CONVERSIONS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define GT_OPERATORS 0
#else
#define GT_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define GT_PAIR_OPERATORS 0
#else
#define GT_PAIR_OPERATORS 1
#endif
#include "gputest/narrow_float.h"

GT_SIM_INLINE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 both)
{
    return {both, both};
}
}

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#endif
