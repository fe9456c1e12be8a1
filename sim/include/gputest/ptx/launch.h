/* What clang calls for <<<>>>. */
#pragma once

#include "../../cuda_runtime_api.h"

extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                cudaStream_t stream = 0);
