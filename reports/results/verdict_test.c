#include "results/verdict.h"
#include "testing/unit.h"

static gt_results results;

static void add(const char *target, const char *device, gt_status status, const char *cause)
{
    gt_case *result = gt_arena_alloc(gt_test_arena, sizeof *result);
    *result = (gt_case){target, "case", device, .cause.id = cause, .status = status};
    GT_PUSH(gt_test_arena, &results.cases, result);
}

static int exit_code(const char *required)
{
    gt_verdict_judge_gate(&results);
    return gt_verdict_judge(gt_test_arena, &results,
                            (gt_demands){gt_strings_split(gt_test_arena, required, ","), false})
        .code;
}

static void cover(size_t covered, size_t lines, double min)
{
    results.coverage = (gt_coverage){.has_min = true, .min = min};
    for (uint32_t line = 1; line <= lines; line++)
        gt_line_counts_add(gt_test_arena, &results.coverage.merged, "a.c", line, line <= covered);
}

GT_TEST(the_first_exit_code_that_applies_wins)
{
    add("checks", "host", GT_PASSED, NULL);
    add("t", "cuda", GT_SKIPPED, "driver-missing");
    ck_assert_int_eq(exit_code(""), 3);
    add("t", "sim", GT_PASSED, NULL);
    ck_assert_int_eq(exit_code("sim"), 0);
    ck_assert_int_eq(exit_code("cuda"), 3);
    add("checks", "host", GT_FAILED, "nvcc-missing");
    ck_assert_int_eq(exit_code(""), 3);
    add("u", "sim", GT_ERROR, "build-failed");
    ck_assert_int_eq(exit_code("cuda"), 1);
    results.interrupted = true;
    ck_assert_int_eq(exit_code(""), 130);
}

GT_TEST(only_a_test_may_skip_on_a_required_device)
{
    add("t", "cuda:0", GT_PASSED, NULL);
    add("u", "cuda:1", GT_SKIPPED, "skipped-by-test");
    ck_assert_int_eq(exit_code("cuda"), 0);
    ck_assert_int_eq(exit_code("cuda:1"), 3);
    add("v", "cuda:1", GT_SKIPPED, "arch-not-in-binary");
    ck_assert_int_eq(exit_code("cuda"), 3);
    ck_assert_int_eq(exit_code("cuda:0"), 0);
}

GT_TEST(the_gate_judges_the_exact_figure)
{
    add("t", "cpu", GT_PASSED, NULL);
    add("checks", "host", GT_SKIPPED, "nvcc-missing");
    cover(8000, 10000, 80);
    ck_assert_int_eq(exit_code(""), 0);
    cover(7999, 10000, 80);
    ck_assert_int_eq(exit_code(""), 1);
    cover(0, 0, 1);
    ck_assert_int_eq(exit_code(""), 1);
    add("checks", "host", GT_FAILED, "host-compiler-missing");
    ck_assert_int_eq(exit_code(""), 3);
    ck_assert_int_eq(results.coverage.gate, GT_GATE_NOT_JUDGED);
    ck_assert_double_eq(gt_line_percent((gt_line_totals){99999, 100000}), 99.9);
}
