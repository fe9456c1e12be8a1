/* The float functions that kernels call most, for all lanes at once. They have no branches, so the
 * compiler vectorises them. They are computed in double to about 1e-11, and so nearly always give
 * the nearest float; with no fused operation, that is the same on every processor. */
#include "tables.h"

#include <math.h>
#include <string.h>

#ifdef __x86_64__
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif
#define INLINE static inline __attribute__((always_inline))

/* Adding it rounds to a whole number, which is then in the low bits. */
#define ROUNDER 0x1.8p52
#define LOG2_10 3.32192809488736234787
#define LOG10_2 0.30102999566398119521
/* Beyond this, the reduction of an angle needs more digits of pi. */
#define LARGEST_ANGLE 1e5F

enum { FRACTION_BITS = 52, BIAS = 1023 };

INLINE uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE double power_of_two(double x)
{
    x = x > 200 ? 200 : x; /* past any float; a NaN stays */
    x = x < -200 ? -200 : x;
    double rounded = x + ROUNDER, r = (x - (rounded - ROUNDER)) * M_LN2, r2 = r * r, r4 = r2 * r2;
    double series = (1 + r + r2 * (1.0 / 2 + r * (1.0 / 6))) +
                    r4 * (1.0 / 24 + r * (1.0 / 120) + r2 * (1.0 / 720 + r * (1.0 / 5040)) +
                          r4 * (1.0 / 40320 + r * (1.0 / 362880)));
    return series * double_of((bits_of(rounded) + BIAS) << FRACTION_BITS);
}

/* x is 2^exponent times a fraction near 1, whose logarithm is twice atanh(s). */
INLINE double binary_logarithm(double x)
{
    uint64_t biased = (bits_of(x) + (bits_of(1) - bits_of(M_SQRT1_2))) >> FRACTION_BITS;
    double exponent = double_of(bits_of(ROUNDER) + biased) - (ROUNDER + BIAS);
    double fraction = double_of(bits_of(x) - ((biased - BIAS) << FRACTION_BITS));
    double s = (fraction - 1) / (fraction + 1), s2 = s * s, s4 = s2 * s2;
    double series =
        1 + s2 * (1.0 / 3) +
        s4 * (1.0 / 5 + s2 * (1.0 / 7) + s4 * (1.0 / 9 + s2 * (1.0 / 11) + s4 * (1.0 / 13)));
    double result = exponent + 2 * M_LOG2E * s * series;
    result = x < INFINITY ? result : x;
    result = x == 0 ? -INFINITY : result;
    return x < 0 ? NAN : result;
}

INLINE double hyperbolic_tangent(double x)
{
    double grown = power_of_two(2 * M_LOG2E * x), result = (grown - 1) / (grown + 1);
    return fabs(x) < 1e-4 ? x : result;
}

INLINE double hyperbolic_cosine(double x)
{
    double grown = power_of_two(M_LOG2E * x);
    return (grown + 1 / grown) / 2;
}

/* sin(x + shift * pi). The first part of pi has few enough bits that its product is exact. */
INLINE double shifted_sine(double x, double shift)
{
    double rounded = x * M_1_PI + shift + ROUNDER, turns = rounded - ROUNDER - shift;
    double r = x - turns * 0x1.921fb544p+1 - turns * 0x1.0b4611a626331p-33, r2 = r * r,
           r4 = r2 * r2;
    double series = 1 - r2 * (1.0 / 6) +
                    r4 * (1.0 / 120 - r2 * (1.0 / 5040) +
                          r4 * (1.0 / 362880 - r2 * (1.0 / 39916800) +
                                r4 * (1.0 / 6227020800 - r2 * (1.0 / 1307674368000))));
    return double_of(bits_of(r * series) ^ bits_of(rounded) << 63);
}

#define DEFINE(name, value)                                                                        \
    FOR_EACH_PROCESSOR static void run_##name(const gt_ptx_call *call)                             \
    {                                                                                              \
        const float *restrict from = call->arguments[0]->f32;                                      \
        float to[GT_PTX_LANES];                                                                    \
        for (int lane = 0; lane < GT_PTX_LANES; lane++) {                                          \
            double x = from[lane];                                                                 \
            to[lane] = (float)(value);                                                             \
        }                                                                                          \
        memcpy(call->results->f32, to, sizeof to);                                                 \
    }

DEFINE(expf, power_of_two(M_LOG2E *x))
DEFINE(exp2f, power_of_two(x))
DEFINE(exp10f, power_of_two(LOG2_10 *x))
DEFINE(logf, M_LN2 *binary_logarithm(x))
DEFINE(log2f, binary_logarithm(x))
DEFINE(log10f, LOG10_2 *binary_logarithm(x))
DEFINE(tanhf, hyperbolic_tangent(x))
DEFINE(coshf, hyperbolic_cosine(x))
DEFINE(near_sinf, shifted_sine(x, 0))
DEFINE(near_cosf, shifted_sine(x, 0.5))

static void redo_large_angles(const gt_ptx_call *call, float (*function)(float))
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        if (fabsf(GT_PTX_ARGUMENT(0, f32)) > LARGEST_ANGLE)
            call->results->f32[lane] = function(GT_PTX_ARGUMENT(0, f32));
    }
}

static void run_sinf(const gt_ptx_call *call)
{
    run_near_sinf(call);
    redo_large_angles(call, sinf);
}

static void run_cosf(const gt_ptx_call *call)
{
    run_near_cosf(call);
    redo_large_angles(call, cosf);
}

#define ROW(name)                                                                                  \
    {                                                                                              \
#name, "4:4", run_##name, .flags = GT_PTX_BUILTIN_PURE                                     \
    }

const gt_ptx_builtin gt_ptx_vector_math_builtins[] = {
    ROW(expf),  ROW(exp2f), ROW(exp10f), ROW(logf), ROW(log2f), ROW(log10f),
    ROW(tanhf), ROW(coshf), ROW(sinf),   ROW(cosf), {0},
};
