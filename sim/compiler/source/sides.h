/* Gives __CUDA_ARCH__ its meaning on both sides in a single compilation.
 *
 * A file that tests it is preprocessed twice, and the two texts are merged declaration by
 * declaration. Host functions are taken from the host's text and device functions from the
 * device's. A __host__ __device__ function that differs gets both bodies:
 *
 *     { if (gt_sim::on_device()) { device's } else __host__ { host's } }
 *
 * A constant or type alias that differs is kept twice, and device code uses its own. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* A merged text has this if any function has both sides. */
#define GT_SIDES_TEST "::gt_sim::on_device()"

/* Adds the merged text, which is still CUDA, to `out`. */
bool gt_merge_sides(const char *host, const char *device, gt_buffer *out, gt_error *err);
