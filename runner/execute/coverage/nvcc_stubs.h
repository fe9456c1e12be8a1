/* Removes the lines of nvcc's generated host code from gcov's output. Private to coverage/.
 *
 * nvcc attributes three kinds of function to the user's file: its runtime's helpers, at line 1; a
 * launch stub in place of each kernel; and a dummy body in place of each __device__ function. The
 * last two take the lines of the signature and of both braces. */
#pragma once

#include "base/buffer.h"

/* Appends `listings`, the output of `gcov --stdout -b`, to `out` without those lines' counts. */
void gt_nvcc_stubs_strip(const char *listings, gt_buffer *out);
