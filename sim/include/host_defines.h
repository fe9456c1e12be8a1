/* CUDA's keywords. The `ptx` front end has them as clang's attributes, and for `source` they pass
 * through the preprocessor to the rewriter. For any other compiler they mean nothing. */
#pragma once
#define __HOST_DEFINES_H__

#if defined(__CUDA__) && defined(__clang__)
#define GT_SIM_PTX 1
#include "gputest/ptx/keywords.h"
#elif defined(__GPUTEST_REWRITER__)
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#else
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#endif

#if defined(GT_SIM_PTX) || defined(__GPUTEST_REWRITER__)
#define GT_SIM_COMPILES_KERNELS 1
#endif

/* The architecture whose instructions may be used here, or 0. */
#if defined(GT_SIM_PTX) && defined(__CUDA_ARCH__)
#define GT_SIM_PTX_ARCH __CUDA_ARCH__
#else
#define GT_SIM_PTX_ARCH 0
#endif

/* Not always_inline, with which gcov counts a line twice. */
#ifndef __forceinline__
#define __forceinline__ inline
#endif
#define __inline_hint__
#ifndef __grid_constant__
#define __grid_constant__
#endif
#define __maxnreg__(count)
#define __device_builtin__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

/* How our own functions are declared: GT_SIM_INLINE for both sides and GT_SIM_DEVICE for the device
 * alone, or in a class GT_SIM_UNCOUNTED and GT_SIM_DEVICE_MEMBER. They carry no coverage counters,
 * which would only slow the user's kernels. */
#ifndef GT_SIM_PTX
#define GT_SIM_UNCOUNTED __attribute__((no_profile_instrument_function))
#define GT_SIM_DEVICE_MEMBER GT_SIM_UNCOUNTED
#define GT_SIM_BOTH_SIDES
#endif
#define GT_SIM_DEVICE GT_SIM_DEVICE_MEMBER inline

#ifdef __cplusplus
#define GT_SIM_INLINE GT_SIM_UNCOUNTED inline
#define GT_SIM_BEGIN_C extern "C" {
#define GT_SIM_END_C }
#define GT_SIM_DEFAULT(value) = value
#define GT_SIM_NOTHROW __attribute__((nothrow))
#else
#define GT_SIM_INLINE GT_SIM_UNCOUNTED static __inline__
#define GT_SIM_BEGIN_C
#define GT_SIM_END_C
#define GT_SIM_DEFAULT(value)
#define GT_SIM_NOTHROW
#endif
