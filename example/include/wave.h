/* A small library for sampled signals, with one interface and two implementations: wave_cpu.c and
 * wave_cuda.cu. The repository's gputest.yaml tests both with the same tests. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { WAVE_OK, WAVE_SILENT, WAVE_BAD_ARGUMENT, WAVE_DEVICE_ERROR } wave_status;

/* out[i] = gain * a[i] + b[i]. `out` may be `a` or `b`. */
wave_status wave_mix(float gain, const float *a, const float *b, float *out, size_t count);

/* The sum of the squares of the samples. */
wave_status wave_energy(const float *samples, size_t count, float *energy);

/* Counts the samples in each of `bins` equal parts of [-1, 1]. Those outside go to the end bins. */
wave_status wave_histogram(const float *samples, size_t count, unsigned *counts, int bins);

/* Scales the samples so that their root mean square is `level`. */
wave_status wave_normalize(float *samples, size_t count, float level);

#ifdef __cplusplus
}
#endif
