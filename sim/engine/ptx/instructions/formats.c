#include "formats.h"

#include "table.h"

#include <math.h>

typedef struct {
    int exponent_bits, fraction_bits;
    int padding;       /* zeros below the fraction */
    bool has_infinity; /* or else the top exponent is an ordinary one, but for one NaN */
} format;

static format format_of(gt_ptx_type type)
{
    switch (type) {
    case GT_PTX_F16:
        return (format){5, 10, 0, true};
    case GT_PTX_BF16:
        return (format){8, 7, 0, true};
    case GT_PTX_TF32:
        return (format){8, 10, 13, true};
    case GT_PTX_E4M3:
        return (format){4, 3, 0, false};
    case GT_PTX_E5M2:
        return (format){5, 2, 0, true};
    default:
        return (format){8, 23, 0, true};
    }
}

static uint32_t sign_of(format f)
{
    return 1U << (f.exponent_bits + f.fraction_bits);
}

static uint32_t largest_of(format f)
{
    return sign_of(f) - 1 - (f.has_infinity ? 1U << f.fraction_bits : 1);
}

static int least_exponent(format f)
{
    return 2 - (1 << (f.exponent_bits - 1));
}

double gt_ptx_decode_float(uint64_t bits, gt_ptx_type type)
{
    union {
        uint64_t bits;
        double f64;
        float f32;
    } same = {bits};
    if (type == GT_PTX_F64 || type == GT_PTX_F32)
        return type == GT_PTX_F64 ? same.f64 : same.f32;
    format f = format_of(type);
    uint32_t size = (uint32_t)(bits >> f.padding) & (sign_of(f) - 1);
    int steps = (int)(size >> f.fraction_bits) - (size >> f.fraction_bits != 0);
    double value = ldexp(size - ((uint32_t)steps << f.fraction_bits),
                         least_exponent(f) + steps - f.fraction_bits);
    if (size > largest_of(f))
        value = f.has_infinity && size == largest_of(f) + 1 ? INFINITY : NAN;
    return bits >> f.padding & sign_of(f) ? -value : value;
}

static bool is_rounded_inwards(bool is_negative, unsigned modifiers)
{
    return modifiers & (GT_PTX_RZ | (is_negative ? GT_PTX_RP : GT_PTX_RM));
}

/* The code of a finite size, which is above the largest if it overflows. */
static uint64_t round_size(double size, format f, bool is_negative, unsigned modifiers)
{
    int exponent = size > 0 && ilogb(size) > least_exponent(f) ? ilogb(size) : least_exponent(f);
    double scaled = ldexp(size, f.fraction_bits - exponent), rest = scaled - floor(scaled);
    uint64_t code =
        ((uint64_t)(exponent - least_exponent(f)) << f.fraction_bits) + (uint64_t)scaled;
    if (is_rounded_inwards(is_negative, modifiers))
        return code < largest_of(f) ? code : largest_of(f);
    if (modifiers & (GT_PTX_RM | GT_PTX_RP))
        return code + (rest > 0);
    return code + (rest > 0.5 || (rest == 0.5 && (modifiers & GT_PTX_RNA || code & 1)));
}

uint64_t gt_ptx_encode_float(double value, gt_ptx_type type, unsigned modifiers)
{
    if (type == GT_PTX_F64) {
        uint64_t bits;
        return memcpy(&bits, &value, sizeof bits), bits;
    }
    format f = format_of(type);
    bool is_negative = signbit(value);
    if (isnan(value))
        return (uint64_t)(sign_of(f) - 1) << f.padding;
    if (is_negative && modifiers & GT_PTX_RELU)
        return 0;
    uint64_t code = isinf(value) ? UINT64_MAX : round_size(fabs(value), f, is_negative, modifiers);
    if (code > largest_of(f))
        code = largest_of(f) + !(modifiers & GT_PTX_SATFINITE);
    return (code | (is_negative ? sign_of(f) : 0)) << f.padding;
}

static gt_ptx_register *flush_half(gt_ptx_lowering *l, gt_ptx_register *half)
{
    if (!(l->is.modifiers & GT_PTX_FTZ))
        return half;
    return gt_ptx_select(l->b, DO(EQ32, DO(AND32, half, WORD(0x7c00)), WORD(0)),
                         DO(AND32, half, WORD(0x8000)), half);
}

static gt_ptx_register *flush_single(gt_ptx_lowering *l, gt_ptx_register *single)
{
    return l->is.modifiers & GT_PTX_FTZ ? DO(FLUSH, single) : single;
}

gt_ptx_register *gt_ptx_widen(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type type,
                              unsigned element)
{
    switch (gt_ptx_element_of(type)) {
    case GT_PTX_F16:
        return DO(F16_TO_F32, flush_half(l, element ? DO(SHR_U32, value, WORD(16)) : value));
    case GT_PTX_BF16:
        return flush_single(l, element ? DO(AND32, value, WORD(0xffff0000))
                                       : DO(SHL32, value, WORD(16)));
    case GT_PTX_F32:
        return flush_single(l, value);
    default:
        return value;
    }
}

gt_ptx_register *gt_ptx_narrow(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type type)
{
    switch (gt_ptx_element_of(type)) {
    case GT_PTX_F16:
        return flush_half(l, DO(F32_TO_F16, value));
    case GT_PTX_BF16:
        return DO(F32_TO_BF16, flush_single(l, value));
    case GT_PTX_F32:
        return flush_single(l, value);
    default:
        return value;
    }
}
