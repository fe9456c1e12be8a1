/* Asynchronous copies into shared memory. Each is done at once, so there is nothing to wait for. */
#pragma once

#include "cuda_runtime.h"

#include <string.h>

GT_SIM_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                           size_t zeros = 0)
{
    memcpy(to, from, size - zeros);
    memset(static_cast<char *>(to) + size - zeros, 0, zeros);
}

GT_SIM_DEVICE void __pipeline_commit() {}
GT_SIM_DEVICE void __pipeline_wait_prior(size_t) {}
