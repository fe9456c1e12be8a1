/* half and bfloat16, which differ only in how they split 15 bits between exponent and fraction,
 * and the 8-bit floats. */
#include "gputest/numerics.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { SIGN = 0x8000, CANONICAL_NAN = 0x7fff, DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023 };

static inline uint16_t narrow(double exact, gt_sim_rounding mode, int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const uint64_t infinity = (uint64_t)(2 * bias + 1) << fraction_bits;
    uint64_t bits;
    memcpy(&bits, &exact, sizeof bits);
    uint16_t sign = bits >> 48 & SIGN;
    int exponent = (int)(bits >> DOUBLE_FRACTION & 0x7ff);
    uint64_t significand = bits & ((UINT64_C(1) << DOUBLE_FRACTION) - 1);
    if (exponent == 0x7ff)
        return significand ? CANONICAL_NAN : (uint16_t)(sign | infinity);
    significand |= (uint64_t)(exponent != 0) << DOUBLE_FRACTION;
    exponent += bias - DOUBLE_BIAS;

    int shift = DOUBLE_FRACTION - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    if (shift > 63)
        shift = 63;
    uint64_t rest = significand & ((UINT64_C(1) << shift) - 1), half = UINT64_C(1) << (shift - 1);
    /* The leading 1 of a normal number adds one to its exponent, as does a carry. */
    uint64_t result =
        (significand >> shift) + (exponent < 1 ? 0 : (uint64_t)(exponent - 1) << fraction_bits);
    bool away = mode == (sign ? GT_SIM_rd : GT_SIM_ru);
    result += mode == GT_SIM_rn ? rest + (result & 1) > half : away && rest;
    if (result >= infinity)
        result = mode == GT_SIM_rn || away ? infinity : infinity - 1;
    return (uint16_t)(sign | result);
}

uint16_t gt_sim_to_half(double exact, gt_sim_rounding mode)
{
    return narrow(exact, mode, 10);
}

uint16_t gt_sim_to_bfloat16(double exact, gt_sim_rounding mode)
{
    return narrow(exact, mode, 7);
}

uint8_t gt_sim_to_fp8(double exact, int is_e5m2, int saturates)
{
    const int fraction_bits = is_e5m2 ? 2 : 3, least_exponent = is_e5m2 ? -14 : -6;
    const int largest = is_e5m2 ? 0x7b : 0x7e; /* the next is E5M2's infinity, and E4M3's NaN */
    if (isnan(exact))
        return 0x7f;
    double size = fmin(fabs(exact), 0x1p17);
    int exponent = size < ldexp(1, least_exponent) ? least_exponent : ilogb(size);
    int code = ((exponent - least_exponent) << fraction_bits) +
               (int)nearbyint(ldexp(size, fraction_bits - exponent));
    if (code > largest && !saturates && !is_e5m2)
        return 0x7f;
    return (uint8_t)((signbit(exact) ? 0x80 : 0) | (code > largest ? largest + !saturates : code));
}

static float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float gt_sim_from_half(uint16_t bits)
{
    uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent ? float_of((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13)
                          : (float)fraction * 0x1p-24F;
    return bits & SIGN ? -size : size;
}

float gt_sim_from_bfloat16(uint16_t bits)
{
    return float_of((uint32_t)bits << 16);
}
