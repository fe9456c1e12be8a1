/* How tensor copies and wgmma spread the rows of a tile over the banks of shared memory. */
#pragma once

#include <stdint.h>

/* Where the 16 bytes at `offset` in shared memory really lie. Rows have `span` bytes, from 16 for
 * no swizzle up to 128, and the pattern starts `base` times 128 bytes late. */
static inline uint32_t gt_ptx_swizzle(uint32_t offset, unsigned span, unsigned base)
{
    return offset ^ (((offset >> 7) - base) << 4 & (span - 16));
}
