/* The built-in variables. Under `source` they describe the GPU thread that this system thread is
 * running. */
#pragma once

#include "vector_types.h"

#define GT_SIM_PER_THREAD __thread __attribute__((tls_model("initial-exec")))

#if defined(GT_SIM_PTX)
#include "gputest/ptx/built_in.h"
#elif defined(__GPUTEST_REWRITER__) || defined(GT_SIM_RUNTIME)
GT_SIM_BEGIN_C
extern GT_SIM_PER_THREAD uint3 threadIdx, blockIdx;
extern GT_SIM_PER_THREAD dim3 blockDim, gridDim;
GT_SIM_END_C
static const int warpSize = 32;
#endif
