#include "kernels/harness/compare.h"
#include "kernels/harness/random.h"
#include "testing/unit.h"

#include <math.h>
#include <string.h>

enum { COUNT = 100 };

/* A poisoned output, before any kernel has run. */
static gt_harness_buffer output(gt_harness_kind kind, size_t size)
{
    size_t bytes = COUNT * size + 2 * GT_HARNESS_GUARD;
    char *before = gt_arena_alloc(gt_test_arena, bytes),
         *after = gt_arena_alloc(gt_test_arena, bytes);
    gt_harness_buffer buffer = {"y",
                                kind,
                                size,
                                COUNT,
                                .before = before + GT_HARNESS_GUARD,
                                .expected = gt_arena_alloc(gt_test_arena, COUNT * sizeof(double)),
                                .after = after + GT_HARNESS_GUARD};
    gt_harness_poison(&buffer);
    memcpy(after, before, bytes);
    return buffer;
}

static bool agrees(float got, double expected, gt_harness_tolerance tolerance)
{
    gt_harness_buffer buffer = output(GT_HARNESS_FLOAT, sizeof got);
    memset(buffer.after, 0, COUNT * sizeof got);
    *(float *)buffer.after = got;
    *(double *)buffer.expected = expected;
    return gt_harness_compare(&buffer, tolerance).fault == GT_HARNESS_CORRECT;
}

GT_TEST(floats_are_compared_by_the_tolerance_given)
{
    const gt_harness_tolerance exact = {.given = true}, huge = {true, 1e30, 1e30, 1e30};
    ck_assert(agrees(0.1F, 0.1, exact) && agrees(-0.0F, 0, exact) &&
              agrees(INFINITY, INFINITY, exact));
    ck_assert(!agrees(nextafterf(1, 2), 1, exact));
    ck_assert(agrees(nextafterf(1, 2), 1, (gt_harness_tolerance){true, .ulp = 1}));
    ck_assert(agrees(1.000005F, 1, (gt_harness_tolerance){0}) &&
              !agrees(1.0001F, 1, (gt_harness_tolerance){0}));
    ck_assert(!agrees(1.000005F, 1, (gt_harness_tolerance){true, .atol = 1e-9}));
    ck_assert(!agrees(NAN, 1, huge) && !agrees(NAN, NAN, huge) && !agrees(1, INFINITY, huge));
}

GT_TEST(a_mismatch_names_the_first_and_the_worst)
{
    gt_harness_buffer buffer = output(GT_HARNESS_SIGNED, sizeof(int16_t));
    int16_t *got = memset(buffer.after, 0, COUNT * sizeof *got);
    got[98] = 1;
    got[99] = -9;
    gt_harness_verdict verdict =
        gt_harness_compare(&buffer, (gt_harness_tolerance){true, 1, 100, 100});
    ck_assert_str_eq(verdict.message,
                     "y: 2 of 100 elements wrong (only the last 2)\n"
                     "first: y[98] is 1, expected 0\nworst: y[99] is -9, expected 0");
}

GT_TEST(poison_that_went_through_arithmetic_was_written)
{
    gt_harness_buffer buffer = output(GT_HARNESS_FLOAT, sizeof(double));
    ck_assert_int_eq(gt_harness_compare(&buffer, (gt_harness_tolerance){0}).fault,
                     GT_HARNESS_UNWRITTEN);
    for (int i = 0; i < COUNT; i++)
        ((double *)buffer.after)[i] += 1;
    ck_assert_int_eq(gt_harness_compare(&buffer, (gt_harness_tolerance){0}).fault,
                     GT_HARNESS_MISMATCH);
}

GT_TEST(a_write_before_a_scratch_buffer_is_still_an_overrun)
{
    gt_harness_buffer buffer = output(GT_HARNESS_UNSIGNED, sizeof(int));
    buffer.is_scratch = true;
    ((int *)buffer.after)[0] = 1;
    ck_assert_int_eq(gt_harness_compare(&buffer, (gt_harness_tolerance){0}).fault,
                     GT_HARNESS_CORRECT);
    ((int *)buffer.after)[-2] = 1;
    gt_harness_verdict verdict = gt_harness_compare(&buffer, (gt_harness_tolerance){0});
    ck_assert_str_eq(verdict.message, "the kernel wrote y[-2], outside its 100 elements");
}

GT_TEST(random_data_fills_its_range_and_differs_by_name)
{
    gt_harness_buffer x = output(GT_HARNESS_FLOAT, sizeof(float)),
                      y = output(GT_HARNESS_FLOAT, sizeof(float));
    gt_harness_buffer whole = output(GT_HARNESS_SIGNED, 1);
    x.name = "x";
    float least = 0, most = 0;
    int largest = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        gt_harness_random(seed, &x);
        gt_harness_random(seed, &whole);
        for (int i = 0; i < COUNT; i++) {
            least = fminf(least, ((float *)x.before)[i]);
            most = fmaxf(most, ((float *)x.before)[i]);
            largest =
                ((uint8_t *)whole.before)[i] > largest ? ((uint8_t *)whole.before)[i] : largest;
        }
    }
    ck_assert(least >= -1 && least < -0.99F && most < 1 && most > 0.99F);
    ck_assert_int_eq(largest, 100);
    gt_harness_random(99, &y);
    ck_assert_mem_ne(x.before, y.before, COUNT * sizeof(float));
}
