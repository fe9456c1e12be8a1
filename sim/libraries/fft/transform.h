/* The discrete Fourier transform, in double and unscaled, for a running call. Of the libraries that
 * distributions package, FFTW is under the GPL and KissFFT is built for floats alone. */
#pragma once

#include "common/elements.h"

typedef struct gt_sim_dft gt_sim_dft;

/* `sign` is that of the exponent. The result is in scratch memory. */
gt_sim_dft *gt_sim_dft_prepare(int64_t length, int sign);
/* Transforms, in place, each line along one axis of an array of `count` elements. The elements of a
 * line are `stride` apart. */
void gt_sim_dft_apply(const gt_sim_dft *dft, gt_sim_number *array, int64_t count, int64_t stride);
