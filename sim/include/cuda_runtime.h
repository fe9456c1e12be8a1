/* The CUDA runtime on gputest's simulator. gputest-nvcc includes it in every .cu file. */
#pragma once
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

/* Before the overloads, which call these in device code. */
#ifdef GT_SIM_PTX
#include "gputest/ptx/runtime.h"
#endif

#ifdef __cplusplus
extern "C++" {
#include "channel_descriptor.h"
#include "gputest/api_overloads.h"
}
#endif

#if defined(GT_SIM_PTX)
#include "gputest/ptx/device.h"
#elif defined(__GPUTEST_REWRITER__)
#include "gputest/source/device.h"
#endif
