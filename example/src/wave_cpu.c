#include "wave.h"

#include <math.h>
#include <string.h>

wave_status wave_mix(float gain, const float *a, const float *b, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = gain * a[i] + b[i];
    return WAVE_OK;
}

wave_status wave_energy(const float *samples, size_t count, float *energy)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)samples[i] * samples[i];
    *energy = (float)sum;
    return WAVE_OK;
}

wave_status wave_histogram(const float *samples, size_t count, unsigned *counts, int bins)
{
    if (bins < 1)
        return WAVE_BAD_ARGUMENT;
    memset(counts, 0, (size_t)bins * sizeof *counts);
    for (size_t i = 0; i < count; i++) {
        float place = (samples[i] + 1) / 2 * (float)bins;
        counts[(int)fminf(fmaxf(place, 0), (float)(bins - 1))]++;
    }
    return WAVE_OK;
}
