/* The device's heap. clang's <new> calls these, and from C++20 on even <cmath> includes that. */
#pragma once

#include "../../host_defines.h"

#include <stddef.h>

extern "C" {
/* Under their own names LLVM would drop a pair of these, and assume that the first succeeded. */
__device__ void *malloc(size_t size) noexcept __asm__("gt_sim_device_malloc");
__device__ void free(void *pointer) noexcept __asm__("gt_sim_device_free");
}
