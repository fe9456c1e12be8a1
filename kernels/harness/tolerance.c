#include "harness/tolerance.h"

#include <float.h>
#include <math.h>

enum { FEWEST_FOR_A_SCALE = 16 };

/* The median size of the expected values that are finite and not zero, rounded down to a power of
 * two. 0 if there are too few to tell. */
static double typical_size(const gt_harness_buffer *buffer, int lane)
{
    enum { EXPONENTS = 2 * DBL_MAX_EXP };
    size_t of_exponent[EXPONENTS] = {0}, count = 0;
    size_t lanes = (size_t)buffer->spec.layout->lane_count;
    for (size_t i = 0; i < buffer->count; i++) {
        gt_harness_cell cell = buffer->expected[i * lanes + (size_t)lane];
        if (isnormal(cell.real)) {
            of_exponent[cell.bits >> (DBL_MANT_DIG - 1) & (EXPONENTS - 1)]++;
            count++;
        }
    }
    if (count < FEWEST_FOR_A_SCALE)
        return 0;
    int exponent = 0;
    for (size_t below = 0; 2 * (below += of_exponent[exponent]) < count;)
        exponent++;
    return ldexp(1, exponent - (DBL_MAX_EXP - 1));
}

gt_harness_tolerance gt_harness_lane_tolerance(const gt_harness_buffer *buffer, int lane)
{
    static const struct {
        double rtol, atol;
    } defaults[GT_HARNESS_FLOAT_FORMATS] = {
        [GT_HARNESS_HALF] = {2e-3, 1e-3},
        [GT_HARNESS_BFLOAT16] = {1.6e-2, 8e-3},
        [GT_HARNESS_FLOAT] = {1e-5, 1e-6},
        [GT_HARNESS_DOUBLE] = {1e-12, 1e-13},
    };
    gt_harness_format format = gt_harness_lane_format(buffer, lane);
    if (!gt_harness_is_float(format))
        return (gt_harness_tolerance){.given = true};
    gt_harness_tolerance tolerance = buffer->spec.tolerances[format];
    if (tolerance.given)
        return tolerance;

    /* A fixed atol would pass anything in a buffer of tiny values, and in a buffer of large ones
     * would fail an element whose terms happen to cancel. */
    double typical = typical_size(buffer, lane), atol = defaults[format].atol;
    tolerance.rtol = defaults[format].rtol;
    tolerance.atol = typical ? fmax(tolerance.rtol * typical, fmin(atol, typical / 100)) : atol;
    tolerance.ulp = 1;
    return tolerance;
}

static double distance(bool is_signed, uint64_t a, uint64_t b)
{
    return (double)((is_signed ? (int64_t)a > (int64_t)b : a > b) ? a - b : b - a);
}

static gt_harness_error measure_floats(gt_harness_format format,
                                       const gt_harness_tolerance *tolerance, double got,
                                       double expected)
{
    const gt_harness_error none = {0, 0, true}, unbounded = {INFINITY, INFINITY, false};
    if (isnan(got) || isnan(expected))
        return tolerance->equal_nan && isnan(got) && isnan(expected) ? none : unbounded;
    int64_t ordinal = gt_harness_ordinal(format, expected);
    double ulps = distance(true, (uint64_t)gt_harness_ordinal(format, got), (uint64_t)ordinal);
    /* An expected value that overflows the format is met by its infinity. */
    if (isinf(got) || isinf(expected))
        return ulps == 0 ? none : unbounded;
    gt_harness_error error = {fabs(got - expected), ulps, ulps <= tolerance->ulp};
    error.agrees |= error.absolute <= tolerance->atol + tolerance->rtol * fabs(expected);
    if (tolerance->signed_zeros && got == 0 && ordinal == 0)
        error.agrees = !signbit(got) == !signbit(expected);
    return error;
}

gt_harness_error gt_harness_measure(gt_harness_format format, const gt_harness_tolerance *tolerance,
                                    gt_harness_cell got, gt_harness_cell expected)
{
    if (gt_harness_is_float(format))
        return measure_floats(format, tolerance, got.real, expected.real);
    double apart = distance(gt_harness_formats[format].is_signed, got.bits, expected.bits);
    return (gt_harness_error){apart, apart, got.bits == expected.bits};
}
