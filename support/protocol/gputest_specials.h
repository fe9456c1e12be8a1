/* The special values that a kernel suite can mix into random data, as bits of a mask. The runner
 * writes the mask into the suite's program, so this is installed with gputest_harness.h. */
#pragma once

enum {
    GT_HARNESS_NANS = 1,
    GT_HARNESS_INFINITIES = 2,
    GT_HARNESS_DENORMALS = 4,
    GT_HARNESS_ZEROS = 8,
    GT_HARNESS_EXTREMES = 16,
};
