#include "harness/random.h"
#include "harness/sample_buffer.h"

#include <math.h>

static double value_at(const gt_harness_buffer *buffer, size_t index)
{
    gt_harness_format format = gt_harness_lane_format(buffer, 0);
    const char *at = buffer->before + gt_harness_lane_offset(buffer, index, 0);
    return gt_harness_number_of(format, gt_harness_load(format, at)).real;
}

static const gt_harness_number *range(double least, double greatest)
{
    gt_harness_number *ends = gt_arena_alloc(gt_test_arena, 2 * sizeof *ends);
    ends[0] = (gt_harness_number){least, .is_real = true};
    ends[1] = (gt_harness_number){greatest, .is_real = true};
    return ends;
}

/* "LEAST GREATEST" of many draws, or "refused". */
static const char *span(gt_harness_format format, const gt_harness_number *ends)
{
    gt_harness_buffer buffer = gt_sample_buffer(format, 50000);
    double least = INFINITY, greatest = -INFINITY;
    if (!gt_harness_random(1, &buffer, ends, 0))
        return "refused";
    for (size_t i = 0; i < buffer.count; i++) {
        least = fmin(least, value_at(&buffer, i));
        greatest = fmax(greatest, value_at(&buffer, i));
    }
    return gt_format(gt_test_arena, "%.4g %.4g", least, greatest);
}

GT_TEST(random_data_fills_its_range_and_no_more)
{
    ck_assert_str_eq(span(GT_HARNESS_HALF, NULL), "-1 0.9995");
    ck_assert_str_eq(span(GT_HARNESS_BFLOAT16, range(1.001, 2)), "1.008 1.992");
    ck_assert_str_eq(span(GT_HARNESS_DOUBLE, range(-1e308, 1e308)), "-1e+308 9.999e+307");
    ck_assert_str_eq(span(GT_HARNESS_FLOAT, range(3, 3)), "3 3");
    ck_assert_str_eq(span(GT_HARNESS_INT64, NULL), "0 100");
    ck_assert_str_eq(span(GT_HARNESS_INT8, range(-128, 127)), "-128 127");
    ck_assert_str_eq(span(GT_HARNESS_BOOL, NULL), "0 1");
}

GT_TEST(a_range_that_is_empty_or_too_wide_is_refused)
{
    ck_assert_str_eq(span(GT_HARNESS_INT32, range(1, 0)), "refused");
    ck_assert_str_eq(span(GT_HARNESS_UINT8, range(0, 256)), "refused");
    ck_assert_str_eq(span(GT_HARNESS_UINT32, range(-1, 5)), "refused");
    ck_assert_str_eq(span(GT_HARNESS_HALF, range(0, 1e5)), "refused");
    ck_assert_str_eq(span(GT_HARNESS_FLOAT, range(NAN, 1)), "refused");
}

/* The figures come from SplitMix64 written out in Python. Changing them changes every user's data.
 */
GT_TEST(the_data_of_a_seed_and_a_name_is_fixed)
{
    gt_harness_buffer real = gt_sample_buffer(GT_HARNESS_DOUBLE, 2);
    gt_harness_buffer whole = gt_sample_buffer(GT_HARNESS_INT32, 2);
    gt_harness_random(1, &real, NULL, 0);
    gt_harness_random(1, &whole, NULL, 0);
    ck_assert_double_eq(value_at(&real, 1), -0.7026907595817484);
    ck_assert_double_eq(value_at(&whole, 1), 98);
    gt_harness_random(2, &real, NULL, 0);
    ck_assert_double_ne(value_at(&real, 1), -0.7026907595817484);
    real.spec.name = "x";
    gt_harness_random(1, &real, NULL, 0);
    ck_assert_double_ne(value_at(&real, 1), -0.7026907595817484);
}

GT_TEST(a_small_buffer_holds_each_special_value)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_FLOAT, 9);
    gt_harness_random(5, &buffer, NULL,
                      GT_HARNESS_NANS | GT_HARNESS_INFINITIES | GT_HARNESS_DENORMALS |
                          GT_HARNESS_ZEROS);
    int nans = 0, infinities = 0, denormals = 0, negative_zeros = 0;
    for (size_t i = 0; i < buffer.count; i++) {
        float value = ((float *)buffer.before)[i];
        nans += !!isnan(value);
        infinities += !!isinf(value);
        denormals += fpclassify(value) == FP_SUBNORMAL;
        negative_zeros += value == 0 && signbit(value);
    }
    ck_assert(nans == 1 && infinities == 2 && denormals == 4 && negative_zeros == 1);
}
