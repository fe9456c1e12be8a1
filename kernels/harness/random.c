#include "harness/random.h"

#include <math.h>

#define STEP UINT64_C(0x9e3779b97f4a7c15)

enum { MAX_SPECIALS = 16 };

/* What the numbers of one lane are drawn from. */
typedef struct {
    gt_harness_format format;
    gt_harness_cell least, greatest;
    double width; /* of a float's range, halved so that it cannot overflow */
    gt_harness_cell specials[MAX_SPECIALS];
    unsigned special_count;
} source;

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* The ordinal of the least value of the format that is not below `value`. */
static int64_t ordinal_from(gt_harness_format format, double value)
{
    int64_t ordinal = gt_harness_ordinal(format, value);
    return ordinal + (gt_harness_from_ordinal(format, ordinal) < value);
}

static bool set_float_range(source *from, double low, double high)
{
    if (!(low <= high) || gt_harness_ordinal(from->format, fmax(-low, high)) ==
                              gt_harness_ordinal(from->format, INFINITY))
        return false;
    int64_t least = ordinal_from(from->format, low), above = ordinal_from(from->format, high);
    from->least.real = gt_harness_from_ordinal(from->format, least);
    from->greatest.real = gt_harness_from_ordinal(from->format, above > least ? above - 1 : least);
    from->width = high / 2 - from->least.real / 2;
    return true;
}

static bool set_integer_range(source *from, gt_harness_number low, gt_harness_number high)
{
    low.real = ceil(low.real);
    high.real = floor(high.real);
    from->least = gt_harness_convert(from->format, low);
    from->greatest = gt_harness_convert(from->format, high);
    bool in_order = gt_harness_formats[from->format].is_signed
                        ? (int64_t)from->least.bits <= (int64_t)from->greatest.bits
                        : from->least.bits <= from->greatest.bits;
    return in_order && gt_harness_number_of(from->format, from->least).real == low.real &&
           gt_harness_number_of(from->format, from->greatest).real == high.real;
}

static bool set_range(source *from, const gt_harness_number *range)
{
    if (gt_harness_is_float(from->format))
        return set_float_range(from, range ? range[0].real : -1, range ? range[1].real : 1);
    from->greatest.bits = from->format == GT_HARNESS_BOOL ? 1 : 100;
    return !range || set_integer_range(from, range[0], range[1]);
}

static void add_both_signs(source *from, double value)
{
    from->specials[from->special_count++].real = value;
    from->specials[from->special_count++].real = -value;
}

static void set_float_specials(source *from, unsigned kinds)
{
    gt_harness_format format = from->format;
    int64_t least_normal = INT64_C(1) << gt_harness_formats[format].fraction_bits;
    if (kinds & GT_HARNESS_NANS)
        from->specials[from->special_count++].real = NAN;
    if (kinds & GT_HARNESS_INFINITIES)
        add_both_signs(from, INFINITY);
    if (kinds & GT_HARNESS_ZEROS)
        add_both_signs(from, 0);
    if (kinds & GT_HARNESS_DENORMALS) {
        add_both_signs(from, gt_harness_from_ordinal(format, 1));
        add_both_signs(from, gt_harness_from_ordinal(format, least_normal - 1));
    }
    if (kinds & GT_HARNESS_EXTREMES) {
        add_both_signs(from, gt_harness_from_ordinal(format, least_normal));
        add_both_signs(from,
                       gt_harness_from_ordinal(format, gt_harness_ordinal(format, INFINITY) - 1));
    }
}

/* The special values of an integer are 0, 1, the two middle bit patterns and all ones. In a signed
 * type, the last three are the maximum, the minimum and -1. */
static void set_integer_specials(source *from)
{
    uint64_t top = UINT64_C(1) << (8 * gt_harness_formats[from->format].size - 1);
    const uint64_t values[] = {0, 1, top - 1, top, UINT64_MAX};
    from->special_count = from->format == GT_HARNESS_BOOL ? 2 : sizeof values / sizeof *values;
    for (unsigned i = 0; i < from->special_count; i++)
        from->specials[i].bits = values[i];
}

/* fma rounds once on every platform, where a product and a sum may or may not be fused.
 * It works on halves, since mingw-w64's fma overflows where only the product would. */
static gt_harness_cell draw(const source *from, uint64_t bits)
{
    if (gt_harness_is_float(from->format)) {
        double value = 2 * fma((double)(bits >> 11) * 0x1p-53, from->width, from->least.real / 2);
        value = value < from->least.real ? from->least.real : value;
        return (gt_harness_cell){.real = value < from->greatest.real ? value : from->greatest.real};
    }
    uint64_t choices = from->greatest.bits - from->least.bits + 1;
    return (gt_harness_cell){.bits = from->least.bits + (choices ? bits % choices : bits)};
}

static void fill_lane(const gt_harness_buffer *buffer, int lane, const source *from, uint64_t start)
{
    uint64_t lanes = (uint64_t)buffer->spec.layout->lane_count;
    for (size_t i = 0; i < buffer->count; i++) {
        uint64_t bits = mix(start + (i * lanes + (uint64_t)lane + 1) * STEP);
        gt_harness_cell cell = draw(from, bits);
        if (i < from->special_count)
            cell = from->specials[(start / 2 + i + (uint64_t)lane) % from->special_count];
        else if (from->special_count && mix(bits) % 4 == 0)
            cell = from->specials[mix(bits) / 4 % from->special_count];
        gt_harness_store(from->format, buffer->before + gt_harness_lane_offset(buffer, i, lane),
                         cell);
    }
}

bool gt_harness_random(uint64_t seed, const gt_harness_buffer *buffer,
                       const gt_harness_number *range, unsigned specials)
{
    uint64_t start = mix(seed + STEP);
    for (const char *c = buffer->spec.name; *c; c++)
        start = mix(start + (unsigned char)*c);
    for (int lane = 0; lane < buffer->spec.layout->lane_count; lane++) {
        source from = {.format = gt_harness_lane_format(buffer, lane)};
        if (!set_range(&from, range))
            return false;
        if (gt_harness_is_float(from.format))
            set_float_specials(&from, specials);
        else if (specials)
            set_integer_specials(&from);
        fill_lane(buffer, lane, &from, start);
    }
    return true;
}
