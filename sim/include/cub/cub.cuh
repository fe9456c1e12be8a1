/* CUB's common primitives, written for the simulator. Every algorithm that a template argument
 * chooses gives the same result, so there is one of each. */
#pragma once

#ifdef __CUDA__
#error                                                                                             \
    "sim-unsupported: CUB is not installed (cub/cub.cuh); pip install 'nvidia-cuda-cccl==13.0.*' gives it"
#endif

#define CUB_VERSION 300000

#include "../gputest/source/cub_block.h"
#include "../gputest/source/cub_device.h"
#include "../gputest/source/cub_neighbours.h"
#include "../gputest/source/cub_warp_layout.h"

/* CUB 3 takes its operators from here, and programs count on its including them. */
#if __has_include(<cuda/__functional/maximum.h>) && __cplusplus >= 201703L
#include <cuda/functional>
#include <cuda/std/functional>
#elif !__has_include(<cuda/std/detail/__config>)
#include "../gputest/source/operators.h"
#endif
