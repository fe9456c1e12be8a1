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
    return gt_verdict_judge(
               gt_test_arena, &results,
               (gt_requirements){gt_strings_split(gt_test_arena, required, ","), false})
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

static void add_idle(const char *target, gt_status status, bool is_whole_target)
{
    add(target, "sim", status, status == GT_SKIPPED ? "skipped-by-test" : NULL);
    results.cases.items[results.cases.count - 1]->is_idle = true;
    results.cases.items[results.cases.count - 1]->is_whole_target = is_whole_target;
}

GT_TEST(a_skip_on_a_required_device_needs_a_launch_beside_it)
{
    add_idle("host", GT_PASSED, false);
    ck_assert_int_eq(exit_code("sim"), 0);
    add_idle("waived", GT_SKIPPED, true);
    ck_assert_int_eq(exit_code("sim"), 3);
    add("kernels", "sim", GT_PASSED, NULL);
    ck_assert_int_eq(exit_code("sim"), 0);
    add_idle("host", GT_SKIPPED, false);
    ck_assert_int_eq(exit_code("sim"), 3);
    ck_assert_int_eq(exit_code(""), 0);
    add("host", "sim", GT_PASSED, NULL);
    ck_assert_int_eq(exit_code("sim"), 0);
}

GT_TEST(a_figure_without_kernels_can_only_fail_its_gate)
{
    add("t", "cpu", GT_PASSED, NULL);
    cover(1, 1, 100);
    gt_strings_add(gt_test_arena, &results.coverage.unmeasured, "k.cu");
    ck_assert_int_eq(exit_code(""), 0);
    ck_assert_int_eq(results.coverage.gate, GT_GATE_NOT_JUDGED);
    results.coverage.missing_kernels = results.coverage.unmeasured;
    ck_assert_int_eq(exit_code(""), 3);
    gt_line_counts_add(gt_test_arena, &results.coverage.merged, "a.c", 2, 0);
    ck_assert_int_eq(exit_code(""), 1);
}

GT_TEST(a_file_of_triton_kernels_counts_as_one_of_kernels)
{
    add("t", "sim", GT_PASSED, NULL);
    cover(1, 1, 100);
    gt_strings_add(gt_test_arena, &results.coverage.unmeasured, "k.py");
    ck_assert_int_eq(exit_code(""), 0);
    ck_assert_int_eq(results.coverage.gate, GT_GATE_NOT_JUDGED);
}

GT_TEST(only_changed_kernels_matter_to_the_changed_gate)
{
    add("t", "cpu", GT_PASSED, NULL);
    gt_coverage *coverage = &results.coverage;
    coverage->changed = (gt_changed_coverage){"main", .totals = {1, 1}, .has_min = true, .min = 90};
    gt_strings_add(gt_test_arena, &coverage->missing_kernels, "k.cu");
    ck_assert_int_eq(exit_code(""), 0);
    ck_assert_int_eq(coverage->changed.gate, GT_GATE_PASSED);
    coverage->changed.unmeasured = coverage->missing_kernels;
    ck_assert_int_eq(exit_code(""), 3);
    ck_assert_int_eq(coverage->changed.gate, GT_GATE_NOT_JUDGED);
}
