#include "kernels/harness/random.h"

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* Floats take only as many bits as they hold, so nothing is rounded up to 1. */
static void store(const gt_harness_buffer *buffer, size_t index, uint64_t bits)
{
    if (buffer->kind == GT_HARNESS_FLOAT && buffer->size == 4)
        ((float *)buffer->before)[index] = (float)(bits >> 40) * 0x1p-23F - 1;
    else if (buffer->kind == GT_HARNESS_FLOAT)
        ((double *)buffer->before)[index] = (double)(bits >> 11) * 0x1p-52 - 1;
    else if (buffer->size == 1)
        ((uint8_t *)buffer->before)[index] = (uint8_t)(bits % 101);
    else if (buffer->size == 2)
        ((uint16_t *)buffer->before)[index] = (uint16_t)(bits % 101);
    else if (buffer->size == 4)
        ((uint32_t *)buffer->before)[index] = (uint32_t)(bits % 101);
    else
        ((uint64_t *)buffer->before)[index] = bits % 101;
}

void gt_harness_random(uint64_t seed, const gt_harness_buffer *buffer)
{
    const uint64_t step = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t state = mix(seed + step);
    for (const char *c = buffer->name; *c; c++)
        state = mix(state + (unsigned char)*c);
    for (size_t i = 0; i < buffer->count; i++)
        store(buffer, i, mix(state += step));
}
