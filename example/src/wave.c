/* What is built on top of either implementation. */
#include "wave.h"

#include <math.h>

wave_status wave_normalize(float *samples, size_t count, float level)
{
    if (count == 0 || level < 0)
        return WAVE_BAD_ARGUMENT;
    float energy;
    wave_status status = wave_energy(samples, count, &energy);
    if (status != WAVE_OK)
        return status;
    if (energy == 0)
        return WAVE_SILENT;
    float gain = level / sqrtf(energy / (float)count);
    return wave_mix(gain - 1, samples, samples, samples, count);
}
