/* The headers are those of CUDA 13.0, unless a folder cuda-12.N is on the include path. Then
 * GT_SIM_CUDA_12 is that release's number, and they give its version and binary layouts, on which
 * an extension must agree with its PyTorch. */
#pragma once

#if __has_include(<gputest_cuda_12.h>)
#include <gputest_cuda_12.h>
#endif
