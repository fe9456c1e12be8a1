#include "harness/compare.h"
#include "harness/sample_buffer.h"

#include <math.h>

enum { COUNT = 100 };

static gt_harness_verdict judge(const gt_harness_buffer *buffer)
{
    gt_harness_verdict verdict;
    gt_harness_compare(buffer, &verdict);
    return verdict;
}

static const char *complaint(const gt_harness_buffer *buffer)
{
    gt_harness_verdict verdict = judge(buffer);
    return gt_arena_strdup(gt_test_arena, verdict.message.text);
}

static bool agrees(float got, double expected, gt_harness_tolerance tolerance)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_FLOAT, 1);
    buffer.spec.tolerances = (gt_harness_tolerance[]){tolerance, tolerance, tolerance, tolerance};
    *(float *)buffer.after = got;
    buffer.expected->real = expected;
    return judge(&buffer).fault == GT_HARNESS_CORRECT;
}

/* Element i is, and should be, (i + 1) * scale. */
static gt_harness_buffer ramp(float scale)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_FLOAT, COUNT);
    for (int i = 0; i < COUNT; i++)
        buffer.expected[i].real = ((float *)buffer.after)[i] = (float)(i + 1) * scale;
    return buffer;
}

GT_TEST(floats_are_compared_by_the_tolerance_given)
{
    const gt_harness_tolerance exact = {.given = true}, usual = {0};
    ck_assert(agrees(0.1F, 0.1, exact) && agrees(-0.0F, 0, exact));
    ck_assert(agrees(INFINITY, INFINITY, exact) && agrees(INFINITY, 1e39, exact));
    ck_assert(!agrees(nextafterf(1, 2), 1, exact));
    ck_assert(agrees(nextafterf(1, 2), 1, (gt_harness_tolerance){.given = true, .ulp = 1}));
    ck_assert(agrees(1.000005F, 1, usual) && !agrees(1.0001F, 1, usual));
    ck_assert(!agrees(1.000005F, 1, (gt_harness_tolerance){.given = true, .atol = 1e-9}));
    ck_assert(!agrees(-0.0F, 0, (gt_harness_tolerance){.signed_zeros = true}));
}

GT_TEST(no_tolerance_makes_a_nan_or_an_infinity_close)
{
    const gt_harness_tolerance huge = {1e30, 1e30, 1e30, .given = true}, nans = {.equal_nan = true};
    ck_assert(!agrees(NAN, 1, huge) && !agrees(1, NAN, huge) && !agrees(NAN, NAN, huge));
    ck_assert(!agrees(1, INFINITY, huge) && !agrees(INFINITY, 1, huge));
    ck_assert(agrees(NAN, NAN, nans) && !agrees(NAN, 1, nans));
}

GT_TEST(poison_does_not_pass_for_an_expected_nan)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_HALF, 1);
    buffer.spec.tolerances = (gt_harness_tolerance[]){{.equal_nan = true}};
    buffer.expected->real = NAN;
    ck_assert_int_eq(judge(&buffer).fault, GT_HARNESS_UNWRITTEN);
    buffer.expected->bits = GT_HARNESS_UNTOUCHED;
    ck_assert_int_eq(judge(&buffer).fault, GT_HARNESS_CORRECT);
    gt_harness_store_real(GT_HARNESS_HALF, buffer.after, NAN);
    GT_ASSERT_CONTAINS(complaint(&buffer), "y[0] is nan, expected no write");
}

GT_TEST(only_an_expected_number_counts_as_compared)
{
    gt_harness_buffer floats = gt_sample_buffer(GT_HARNESS_FLOAT, 2),
                      bytes = gt_sample_buffer(GT_HARNESS_UINT8, 1),
                      empty = gt_sample_buffer(GT_HARNESS_FLOAT, 0);
    floats.expected[0].bits = GT_HARNESS_UNTOUCHED;
    floats.expected[1].real = NAN;
    bytes.expected->bits = *(uint8_t *)bytes.before;
    ck_assert(!judge(&floats).has_compared && !judge(&bytes).has_compared);
    ck_assert(!judge(&empty).has_compared);
    floats.expected[1].real = 0;
    bytes.expected->bits = 0;
    ck_assert(judge(&floats).has_compared && judge(&bytes).has_compared);
}

GT_TEST(the_default_follows_the_size_of_the_values)
{
    gt_harness_buffer tiny = ramp(1e-9F), large = ramp(1e3F);
    memset(tiny.after, 0, COUNT * sizeof(float));
    GT_ASSERT_CONTAINS(complaint(&tiny), "100 of 100 elements wrong");
    large.expected[0].real = 0;
    *(float *)large.after = 0.01F;
    ck_assert_int_eq(judge(&large).fault, GT_HARNESS_CORRECT);
    ck_assert_double_eq(judge(&large).largest_error, 0.01F);
}

GT_TEST(a_mismatch_names_the_first_and_the_worst)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_INT16, COUNT);
    int16_t *got = memset(buffer.after, 0, COUNT * sizeof *got);
    got[98] = 1;
    got[99] = -9;
    ck_assert_str_eq(complaint(&buffer),
                     "y: 2 of 100 elements wrong (only the last 2 elements)\n"
                     "first: y[98] is 1, expected 0\nworst: y[99] is -9, expected 0");
}

GT_TEST(integers_are_exact_beyond_a_double)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_UINT64, 1);
    buffer.expected->bits = UINT64_MAX;
    *(uint64_t *)buffer.after = UINT64_MAX - 1;
    GT_ASSERT_CONTAINS(complaint(&buffer),
                       "is 18446744073709551614, expected 18446744073709551615");
}

GT_TEST(the_wrong_indices_are_described)
{
    const struct {
        int first, run, period, end;
        const char *words;
    } cases[] = {
        {0, 1, COUNT, COUNT, "(only the first element)"},
        {20, 12, COUNT, COUNT, "(only elements 20 to 31)"},
        {31, 1, 32, COUNT, "(only 1 in every 32, from element 31)"},
        {2, 16, 32, COUNT, "(only 16 in every 32, from element 2)"},
        {0, 2, 98, COUNT, "(only the first 2 and the last 2)"},
        {10, 3, 7, 20, "(all between elements 10 and 19)"},
    };
    for (size_t c = 0; c < GT_COUNT(cases); c++) {
        gt_harness_buffer buffer = ramp(1);
        for (int i = cases[c].first; i < cases[c].end; i++)
            ((float *)buffer.after)[i] += (i - cases[c].first) % cases[c].period < cases[c].run;
        GT_ASSERT_CONTAINS(complaint(&buffer), cases[c].words);
    }
}

GT_TEST(the_wrong_values_are_described)
{
    gt_harness_buffer shifted = ramp(1), doubled = ramp(1);
    for (int i = 0; i < COUNT; i++) {
        ((float *)shifted.after)[i] += 1;
        ((float *)doubled.after)[i] *= 2;
    }
    GT_ASSERT_CONTAINS(complaint(&shifted), "each holds what the element after it should");
    GT_ASSERT_CONTAINS(complaint(&doubled), "each is 2 times what it should be");
    GT_ASSERT_CONTAINS(complaint(&doubled), "worst: y[99] is 200, expected 100 (8388608 ULP)");
}

GT_TEST(poison_that_went_through_arithmetic_was_written)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_DOUBLE, COUNT);
    ck_assert_int_eq(judge(&buffer).fault, GT_HARNESS_UNWRITTEN);
    for (int i = 0; i < COUNT; i++)
        ((double *)buffer.after)[i] += 1;
    GT_ASSERT_CONTAINS(complaint(&buffer), "give it 'fill: zeros'");
}

GT_TEST(a_write_before_a_scratch_buffer_is_still_an_overrun)
{
    gt_harness_buffer buffer = gt_sample_buffer(GT_HARNESS_UINT32, COUNT);
    buffer.expected = NULL;
    ((int *)buffer.after)[0] = 1;
    ck_assert_int_eq(judge(&buffer).fault, GT_HARNESS_INPUT_MODIFIED);
    buffer.spec.is_scratch = true;
    ck_assert_int_eq(judge(&buffer).fault, GT_HARNESS_CORRECT);
    ((int *)buffer.after)[-2] = 1;
    ck_assert_str_eq(complaint(&buffer), "the kernel wrote y[-2], outside its 100 elements");
}

GT_TEST(a_copy_between_guard_zones_shows_in_every_format)
{
    for (gt_harness_format format = GT_HARNESS_HALF; format <= GT_HARNESS_BOOL; format++) {
        gt_harness_buffer x = gt_sample_buffer(format, 1), y = gt_sample_buffer(format, 1);
        size_t size = gt_harness_formats[format].size;
        x.ordinal = 1;
        gt_harness_poison(&x);
        memcpy(y.after + size, x.before + size, size);
        GT_ASSERT_CONTAINS(complaint(&y), "wrote y[1]");
    }
}
