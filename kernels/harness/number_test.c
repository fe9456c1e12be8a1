#include "harness/number.h"
#include "testing/unit.h"

#include <math.h>

static unsigned bits_of(gt_harness_format format, double value)
{
    uint16_t bits;
    gt_harness_store_real(format, &bits, value);
    return bits;
}

GT_TEST(known_16_bit_floats_have_their_bits)
{
    ck_assert_uint_eq(bits_of(GT_HARNESS_HALF, 1), 0x3c00);
    ck_assert_uint_eq(bits_of(GT_HARNESS_HALF, -65504), 0xfbff);
    ck_assert_uint_eq(bits_of(GT_HARNESS_HALF, 65520), 0x7c00);
    ck_assert_uint_eq(bits_of(GT_HARNESS_HALF, 0x1p-24), 1);
    ck_assert_uint_eq(bits_of(GT_HARNESS_HALF, -0.0), 0x8000);
    ck_assert_uint_eq(bits_of(GT_HARNESS_BFLOAT16, 3.14159), 0x4049);
    ck_assert_uint_eq(bits_of(GT_HARNESS_BFLOAT16, -INFINITY), 0xff80);
}

GT_TEST(each_16_bit_float_comes_back_and_ties_go_to_even)
{
    for (gt_harness_format format = GT_HARNESS_HALF; format <= GT_HARNESS_BFLOAT16; format++) {
        int64_t infinity = gt_harness_ordinal(format, INFINITY), wrong = 0;
        for (int64_t at = 1 - infinity; at + 1 < infinity; at++) {
            double value = gt_harness_from_ordinal(format, at);
            double next = gt_harness_from_ordinal(format, at + 1), middle = (value + next) / 2;
            wrong += !(value < next) || gt_harness_ordinal(format, value) != at ||
                     gt_harness_ordinal(format, nextafter(middle, value)) != at ||
                     gt_harness_ordinal(format, middle) != at + (at & 1);
        }
        ck_assert_int_eq(wrong, 0);
    }
}

GT_TEST(integers_wrap_and_drop_their_fraction)
{
    const gt_harness_number whole = {200, 200, false}, real = {-3.9, .is_real = true};
    ck_assert_int_eq((int64_t)gt_harness_convert(GT_HARNESS_INT8, whole).bits, -56);
    ck_assert_uint_eq(gt_harness_convert(GT_HARNESS_UINT8, whole).bits, 200);
    ck_assert_int_eq((int64_t)gt_harness_convert(GT_HARNESS_INT64, real).bits, -3);
    ck_assert_uint_eq(gt_harness_convert(GT_HARNESS_BOOL, whole).bits, 1);
}
