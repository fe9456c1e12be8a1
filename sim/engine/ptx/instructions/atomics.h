/* The operations of `red`, for the copies that reduce. */
#pragma once

#include "machine/state.h"

/* Each element of the `size` bytes at a generic address, which is valid, is atomic by itself.
 * `operation` is the variant that the instruction `red` has for it. */
void gt_ptx_reduce_array(gt_ptx_warp *warp, gt_ptx_type type, unsigned operation, uint64_t address,
                         const char *operands, size_t size);
