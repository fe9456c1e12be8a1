/* CUDA's keywords, as clang's attributes. host_defines.h includes this. */
#pragma once

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

#if defined(__USE_FAST_MATH__) && !defined(__CUDA_FTZ)
#define __CUDA_FTZ 1
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

/* clang has managed variables for HIP only. gputest-nvcc looks for this note. */
#define __managed__ __attribute__((device, annotate("gputest.managed")))

#if __has_attribute(grid_constant)
#define __grid_constant__ __attribute__((grid_constant))
#endif
#define __cluster_dims__(...) __attribute__((annotate("gputest.cluster", ##__VA_ARGS__)))

/* Code such as asm with an "n" operand compiles only if it is really inlined. */
#if defined(__CUDA_ARCH__) && !defined(__forceinline__)
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif

/* nvcc puts a stand-in for such a lambda on the host, and clang needs none. It cannot tell these
 * lambdas from others, so the answer is no until a file insists on yes. */
#ifndef GT_SIM_LAMBDAS_ARE_EXTENDED
#define GT_SIM_LAMBDAS_ARE_EXTENDED false
#endif
#define __nv_is_extended_device_lambda_closure_type(...) GT_SIM_LAMBDAS_ARE_EXTENDED
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) GT_SIM_LAMBDAS_ARE_EXTENDED
#define __nv_is_extended_host_device_lambda_closure_type(...) GT_SIM_LAMBDAS_ARE_EXTENDED

/* A function that is inlined and has no lines of its own takes its caller's. So a finding, and a
 * count for coverage, lands on the user's line. */
#define GT_SIM_UNSEEN                                                                              \
    __attribute__((always_inline, nodebug, no_profile_instrument_function,                         \
                   no_sanitize("undefined", "integer")))
#define GT_SIM_BOTH_SIDES __host__ __device__
#define GT_SIM_UNCOUNTED GT_SIM_BOTH_SIDES GT_SIM_UNSEEN
#define GT_SIM_DEVICE_MEMBER __device__ GT_SIM_UNSEEN

/* The device's form of a function that the C library has for the host. */
#define GT_SIM_OVERLOAD static GT_SIM_DEVICE

/* What --use_fast_math and -ftz add to an instruction on floats. */
#if defined(__CUDA_FTZ) && __CUDA_FTZ
#define GT_SIM_FTZ ".ftz"
#else
#define GT_SIM_FTZ ""
#endif
