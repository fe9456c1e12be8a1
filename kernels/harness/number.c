#include "harness/number.h"

#include <math.h>
#include <string.h>

const gt_harness_format_info gt_harness_formats[] = {
    [GT_HARNESS_HALF] = {"half", 2, 10, true},     [GT_HARNESS_BFLOAT16] = {"bfloat16", 2, 7, true},
    [GT_HARNESS_FLOAT] = {"float", 4, 23, true},   [GT_HARNESS_DOUBLE] = {"double", 8, 52, true},
    [GT_HARNESS_INT8] = {"int8", 1, 0, true},      [GT_HARNESS_INT16] = {"int16", 2, 0, true},
    [GT_HARNESS_INT32] = {"int32", 4, 0, true},    [GT_HARNESS_INT64] = {"int64", 8, 0, true},
    [GT_HARNESS_UINT8] = {"uint8", 1, 0, false},   [GT_HARNESS_UINT16] = {"uint16", 2, 0, false},
    [GT_HARNESS_UINT32] = {"uint32", 4, 0, false}, [GT_HARNESS_UINT64] = {"uint64", 8, 0, false},
    [GT_HARNESS_BOOL] = {"bool", 1, 0, false},
};

typedef union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
} raw;

uint64_t gt_harness_load_bits(gt_harness_format format, const void *from)
{
    raw value;
    switch (gt_harness_formats[format].size) {
    case 1:
        return *(const uint8_t *)from;
    case 2:
        memcpy(&value, from, 2);
        return value.u16;
    case 4:
        memcpy(&value, from, 4);
        return value.u32;
    default:
        memcpy(&value, from, 8);
        return value.u64;
    }
}

void gt_harness_store_bits(gt_harness_format format, void *to, uint64_t bits)
{
    switch (gt_harness_formats[format].size) {
    case 1:
        *(uint8_t *)to = (uint8_t)bits;
        break;
    case 2:
        memcpy(to, &(uint16_t){(uint16_t)bits}, 2);
        break;
    case 4:
        memcpy(to, &(uint32_t){(uint32_t)bits}, 4);
        break;
    default:
        memcpy(to, &bits, 8);
    }
}

enum { SIGN_16 = 0x8000 };

static double decode_16(unsigned bits, int fraction_bits)
{
    int top = (SIGN_16 - 1) >> fraction_bits, exponent = (int)(bits >> fraction_bits) & top;
    unsigned one = 1U << fraction_bits, fraction = bits & (one - 1);
    int lowest = 1 - top / 2 - fraction_bits;
    double magnitude = exponent == top ? (fraction ? NAN : INFINITY)
                       : exponent      ? ldexp(one + fraction, lowest + exponent - 1)
                                       : ldexp(fraction, lowest);
    return bits & SIGN_16 ? -magnitude : magnitude;
}

static unsigned encode_16(double value, int fraction_bits)
{
    int top = (SIGN_16 - 1) >> fraction_bits, least = 1 - top / 2;
    unsigned infinity = (unsigned)top << fraction_bits, sign = signbit(value) ? SIGN_16 : 0;
    if (isnan(value))
        return infinity | 1U << (fraction_bits - 1);
    int exponent = fabs(value) < ldexp(1, least) ? least : ilogb(value);
    if (exponent > top / 2)
        return sign | infinity;
    /* A significand that rounds up to 2 carries into the exponent, and from there to infinity. */
    unsigned significand = (unsigned)rint(ldexp(fabs(value), fraction_bits - exponent));
    return sign | (((unsigned)(exponent - least) << fraction_bits) + significand);
}

static gt_harness_cell decode(gt_harness_format format, uint64_t bits)
{
    const gt_harness_format_info *info = &gt_harness_formats[format];
    if (format == GT_HARNESS_FLOAT)
        return (gt_harness_cell){.real = (raw){.u32 = (uint32_t)bits}.f32};
    if (format < GT_HARNESS_FLOAT)
        return (gt_harness_cell){.real = decode_16((unsigned)bits, info->fraction_bits)};
    uint64_t top = UINT64_C(1) << (8 * info->size - 1), sign = info->is_signed ? top : 0;
    return (gt_harness_cell){.bits = ((bits & (2 * top - 1)) ^ sign) - sign};
}

static uint64_t encode(gt_harness_format format, gt_harness_cell cell)
{
    if (format == GT_HARNESS_FLOAT)
        return (raw){.f32 = (float)cell.real}.u32;
    if (format < GT_HARNESS_FLOAT)
        return encode_16(cell.real, gt_harness_formats[format].fraction_bits);
    return cell.bits;
}

gt_harness_cell gt_harness_load(gt_harness_format format, const void *from)
{
    return decode(format, gt_harness_load_bits(format, from));
}

void gt_harness_store(gt_harness_format format, void *to, gt_harness_cell cell)
{
    gt_harness_store_bits(format, to, encode(format, cell));
}

double gt_harness_load_real(gt_harness_format format, const void *from)
{
    return gt_harness_load(format, from).real;
}

void gt_harness_store_real(gt_harness_format format, void *to, double value)
{
    gt_harness_store(format, to, (gt_harness_cell){.real = value});
}

/* C leaves the conversion undefined where the value does not fit. */
static uint64_t truncate_real(double value)
{
    if (value < 0)
        return (uint64_t)(value > -0x1p63 ? (int64_t)value : INT64_MIN);
    return value < 0x1p64 ? (uint64_t)value : isnan(value) ? 0 : UINT64_MAX;
}

gt_harness_cell gt_harness_convert(gt_harness_format format, gt_harness_number number)
{
    if (gt_harness_is_float(format))
        return (gt_harness_cell){.real = number.real};
    if (format == GT_HARNESS_BOOL)
        return (gt_harness_cell){.bits = number.real != 0};
    return decode(format, number.is_real ? truncate_real(number.real) : number.bits);
}

gt_harness_number gt_harness_number_of(gt_harness_format format, gt_harness_cell cell)
{
    if (gt_harness_is_float(format))
        return (gt_harness_number){cell.real, .is_real = true};
    bool is_signed = gt_harness_formats[format].is_signed;
    return (gt_harness_number){is_signed ? (double)(int64_t)cell.bits : (double)cell.bits,
                               cell.bits, false};
}

int64_t gt_harness_ordinal(gt_harness_format format, double value)
{
    int64_t steps = (int64_t)encode(format, (gt_harness_cell){.real = fabs(value)});
    return value < 0 ? -steps : steps;
}

double gt_harness_from_ordinal(gt_harness_format format, int64_t ordinal)
{
    return ordinal < 0 ? -decode(format, -(uint64_t)ordinal).real
                       : decode(format, (uint64_t)ordinal).real;
}
