/* Streams that write a word of memory, or wait for it. `size` is 4 or 8. */
#pragma once

#include "call.h"

gt_cu_status gt_cu_write_value(CUstream stream, CUdeviceptr address, uint64_t value, size_t size,
                               unsigned flags);
gt_cu_status gt_cu_wait_value(CUstream stream, CUdeviceptr address, uint64_t value, size_t size,
                              unsigned flags);
