/* One lane of a GPU's arithmetic, written so that a loop over the lanes vectorises. */
#pragma once

#include "simd.h"

#include <math.h>

enum { CANONICAL_NAN = 0x7fffffff, CANONICAL_HALF_NAN = 0x7fff, EXPONENT_BITS = 0x7f800000 };
#define SIGN_BIT 0x80000000U

INLINE uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A quotient of 32-bit numbers is never so near a whole number that a double rounds to it. */
INLINE uint32_t divide_unsigned(uint32_t a, uint32_t b)
{
    uint32_t quotient = (uint32_t)((double)a / (b + (b == 0)));
    return b ? quotient : UINT32_MAX;
}

INLINE uint32_t divide_signed(int32_t a, int32_t b)
{
    uint32_t quotient = (uint32_t)(int32_t)((double)a / ((uint32_t)b + 1 > 1 ? b : 1));
    return b == -1 ? -(uint32_t)a : b ? quotient : UINT32_MAX;
}

/* `count` is at most 32. */
INLINE uint32_t funnel_right(uint32_t low, uint32_t high, uint32_t count)
{
    uint32_t shifted = low >> (count & 31) | high << 1 << (~count & 31);
    return count < 32 ? shifted : high;
}

INLINE uint32_t choose_byte(uint32_t a, uint32_t b, uint32_t selector)
{
    uint32_t byte = (selector & 4 ? b : a) >> (selector & 3) * 8 & 0xff;
    return selector & 8 ? -(byte >> 7) & 0xff : byte;
}

INLINE uint32_t permute_bytes(uint32_t a, uint32_t b, uint32_t selectors)
{
    return choose_byte(a, b, selectors) | choose_byte(a, b, selectors >> 4) << 8 |
           choose_byte(a, b, selectors >> 8) << 16 | choose_byte(a, b, selectors >> 12) << 24;
}

INLINE uint32_t count_ones(uint32_t a)
{
    a -= a >> 1 & 0x55555555;
    a = (a & 0x33333333) + (a >> 2 & 0x33333333);
    a = (a + (a >> 4)) & 0x0f0f0f0f;
    a += a >> 8;
    return (a + (a >> 16)) & 63;
}

INLINE uint32_t count_leading_zeros(uint32_t a)
{
    a |= a >> 1;
    a |= a >> 2;
    a |= a >> 4;
    a |= a >> 8;
    return count_ones(~(a | a >> 16));
}

INLINE float flush(float a)
{
    return float_of(bits_of(a) & EXPONENT_BITS ? bits_of(a) : bits_of(a) & SIGN_BIT);
}

/* Of two zeros, the negative one is the less. */
INLINE float minimum(float a, float b)
{
    float least = a == b ? float_of(bits_of(a) | bits_of(b)) : a < b ? a : b;
    return isnan(b) ? a : least;
}

INLINE float maximum(float a, float b)
{
    float most = a == b ? float_of(bits_of(a) & bits_of(b)) : a > b ? a : b;
    return isnan(b) ? a : most;
}

/* An inexact result gets an odd last bit, so that rounding it to a narrower type rounds once. */
INLINE float fma_to_odd(float a, float b, float c)
{
    double product = (double)a * b, sum = product + c, of_c = sum - product;
    double lost = (product - (sum - of_c)) + (c - of_c);
    float rounded = (float)sum;
    double outwards = ((sum - rounded) + lost) * rounded;
    uint32_t bits = bits_of(rounded) - (outwards < 0);
    return float_of(bits | (fabs(outwards) > 0));
}

/* Within 2 units in the last place, as ex2.approx is. */
INLINE float power_of_two(float a)
{
    const float rounder = 0x1.8p23F, ln2 = 0.693147182F;
    float bounded = a < 130 ? (a > -152 ? a : -152) : 130, shifted = bounded + rounder;
    int32_t whole = (int32_t)(bits_of(shifted) - bits_of(rounder));
    float x = (bounded - (shifted - rounder)) * ln2;
    float tail = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720 + x * (1.0F / 5040)));
    float power = 1 + (x + x * x * (0.5F + x * (1.0F / 6 + x * tail)));
    power *= float_of((uint32_t)((whole >> 1) + 127) << 23);
    power *= float_of((uint32_t)(whole - (whole >> 1) + 127) << 23);
    return isnan(a) ? a : power;
}

INLINE int32_t float_to_signed(float a)
{
    int32_t whole = (int32_t)(fabsf(a) < 0x1p31F ? a : 0);
    return a >= 0x1p31F ? INT32_MAX : a <= -0x1p31F ? INT32_MIN : whole;
}

INLINE float half_to_float(uint32_t half)
{
    uint32_t size = half & 0x7fff, sign = (half & 0x8000) << 16;
    uint32_t subnormal = bits_of((float)(int32_t)size * 0x1p-24F);
    uint32_t normal = (size << 13) + ((127 - 15) << 23);
    uint32_t finite = size < 0x400 ? subnormal : normal;
    return float_of(size > 0x7c00 ? CANONICAL_NAN
                                  : sign | (size == 0x7c00 ? EXPONENT_BITS : finite));
}

INLINE uint32_t float_to_half(float a)
{
    uint32_t size = bits_of(a) & ~SIGN_BIT, sign = bits_of(a) >> 16 & 0x8000;
    /* Next to one half, a float's last place is that of a subnormal half. */
    uint32_t subnormal = bits_of(float_of(size) + 0.5F) - bits_of(0.5F);
    uint32_t normal = (size - ((127 - 15) << 23) + 0xfff + (size >> 13 & 1)) >> 13;
    uint32_t finite = size < bits_of(0x1p-14F) ? subnormal : normal;
    return size > EXPONENT_BITS ? CANONICAL_HALF_NAN
                                : sign | (size >= bits_of(0x1p16F) ? 0x7c00 : finite);
}

INLINE uint32_t float_to_bfloat(float a)
{
    uint32_t bits = bits_of(a);
    return (bits & ~SIGN_BIT) > EXPONENT_BITS ? CANONICAL_HALF_NAN
                                              : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
