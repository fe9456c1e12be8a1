#include "results/compare.h"
#include "results/verdict.h"
#include "testing/unit.h"

static gt_results before = {.platform = "linux"}, now = {.platform = "linux"};

/* `outcome` is "passed", "failed" or the cause of a skip. A NULL `name` is the whole target. */
static gt_case *add(gt_results *results, const char *name, const char *device, const char *outcome)
{
    gt_status status = gt_status_parse(outcome);
    gt_case *added = gt_arena_alloc(gt_test_arena, sizeof *added);
    *added = (gt_case){"t",
                       name ? name : "t",
                       device,
                       .is_whole_target = !name,
                       .status = status == GT_STATUSES ? GT_SKIPPED : status,
                       .cause.id = status == GT_PASSED ? NULL : outcome};
    GT_PUSH(gt_test_arena, &results->cases, added);
    return added;
}

static gt_case *add_pair(const char *name, const char *device, const char *was, const char *is)
{
    add(&before, name, device, was);
    return add(&now, name, device, is);
}

static int compare(void)
{
    gt_compare(gt_test_arena, &now, &before, "old");
    return gt_verdict_judge(gt_test_arena, &now, (gt_requirements){0}).code;
}

GT_TEST(each_pair_of_outcomes_has_its_change)
{
    static const char *const outcomes[] = {"passed", "failed", "skipped-by-test", "sim-unsupported",
                                           "not-run"};
    /* A row for each earlier outcome: newly Failed, newly Skipped, fiXed, or unchanged. */
    static const char *const expected[] = {".FSSS", "X.SSS", "XF.SS", "XF...", ".F..."};
    for (size_t was = 0; was < GT_COUNT(outcomes); was++) {
        for (size_t is = 0; is < GT_COUNT(outcomes); is++) {
            before.cases = now.cases = (gt_cases){0};
            add_pair("other", "cpu", "passed", "passed");
            const gt_case *tested = add_pair("a", "sim", outcomes[was], outcomes[is]);
            int code = compare();
            ck_assert_int_eq(".FSX"[tested->change], expected[was][is]);
            ck_assert_int_eq(code, is == 1 ? 1 : is > 2 && expected[was][is] == 'S' ? 3 : 0);
        }
    }
}

GT_TEST(a_lost_gpu_is_newly_skipped)
{
    add_pair("a", "sim", "passed", "passed");
    add(&before, "a", "cuda:0", "passed");
    const gt_case *skip = add(&now, NULL, "cuda", "driver-missing");
    ck_assert_int_eq(compare(), 3);
    ck_assert_int_eq(skip->change, GT_NEWLY_SKIPPED);
    ck_assert_int_eq(now.baseline.gone.count, 0);
}

GT_TEST(a_new_case_that_cannot_run_is_only_new)
{
    add_pair("a", "sim", "passed", "passed");
    const gt_case *skip = add(&now, NULL, "cuda", "driver-missing");
    ck_assert_int_eq(compare(), 0);
    ck_assert_int_eq(skip->change, GT_NEW);
}

GT_TEST(a_case_may_move_between_gpus)
{
    add(&before, "a", "cuda:0", "passed");
    const gt_case *moved = add(&now, "a", "cuda:1", "passed");
    compare();
    ck_assert_int_eq(moved->change, GT_UNCHANGED);
}

GT_TEST(a_program_that_builds_again_fixes_its_cases)
{
    add(&before, NULL, "sim", "error");
    const gt_case *passes = add(&now, "a", "sim", "passed");
    const gt_case *skips = add(&now, "b", "sim", "skipped-by-test");
    ck_assert_int_eq(compare(), 0);
    ck_assert_int_eq(passes->change, GT_FIXED);
    ck_assert_int_eq(skips->change, GT_UNCHANGED);
    ck_assert_int_eq(now.baseline.gone.count, 0);
}

GT_TEST(a_broken_build_is_news_beside_an_old_failure)
{
    add(&before, "a", "sim", "failed");
    const gt_case *broken = add(&now, NULL, "sim", "error");
    compare();
    ck_assert_int_eq(broken->change, GT_NEWLY_FAILED);
}

GT_TEST(the_values_of_a_sweep_are_kept_apart)
{
    add(&before, "n=1/a", "sim", "passed");
    add(&before, "n=2", "sim", "sim-unsupported")->is_whole_target = true;
    gt_case *lost = add(&now, "n=1", "sim", "sim-unsupported");
    gt_case *same = add(&now, "n=2", "sim", "sim-unsupported");
    lost->is_whole_target = same->is_whole_target = true;
    compare();
    ck_assert_int_eq(lost->change, GT_NEWLY_SKIPPED);
    ck_assert_int_eq(same->change, GT_UNCHANGED);
}

GT_TEST(only_a_run_of_everything_has_cases_that_are_gone)
{
    add_pair("a", "cpu", "passed", "passed");
    add(&before, "b", "cpu", "passed");
    now.partial = GT_COVERAGE_IS_OFF;
    compare();
    ck_assert_str_eq(gt_strings_join(gt_test_arena, now.baseline.gone, ","), "t/b on cpu");
    now.partial = "only a selection ran";
    compare();
    ck_assert_int_eq(now.baseline.gone.count, 0);
}

static gt_case *add_costs(const char *name, const char *device, double seconds, double later)
{
    add(&before, name, device, "passed")->seconds = seconds;
    gt_case *added = add(&now, name, device, "passed");
    added->seconds = later;
    return added;
}

GT_TEST(on_sim_only_work_counts)
{
    gt_case *tested = add_costs("a", "sim", 1, 50);
    before.cases.items[0]->work = tested->work = 1000;
    compare();
    ck_assert_int_eq(tested->change, GT_UNCHANGED);
    tested->work = 3000;
    tested->seconds = 0.5;
    ck_assert_int_eq(compare(), 0);
    ck_assert_int_eq(tested->change, GT_SLOWER);
    ck_assert_str_eq(tested->change_detail, "3.0 times the work");
    tested->engine = GT_ENGINE_SOURCE;
    compare();
    ck_assert_int_eq(tested->change, GT_UNCHANGED);
}

GT_TEST(a_slow_machine_makes_no_case_slower)
{
    const gt_case *brief = add_costs("brief", "cpu", 0.01, 0.9),
                  *even = add_costs("a", "cpu", 1, 4);
    add_costs("b", "cpu", 2, 8);
    const gt_case *worse = add_costs("c", "cpu", 1, 12);
    compare();
    ck_assert_int_eq(brief->change, GT_UNCHANGED);
    ck_assert_int_eq(even->change, GT_UNCHANGED);
    ck_assert_int_eq(worse->change, GT_SLOWER);
    now.platform = "another";
    compare();
    ck_assert_int_eq(worse->change, GT_UNCHANGED);
}

GT_TEST(a_run_finds_its_own_platform_in_a_merge)
{
    add(&before, "a", "cpu", "failed")->platform = "windows";
    add(&before, "a", "cpu", "passed")->platform = "linux";
    const gt_case *tested = add(&now, "a", "cpu", "failed");
    compare();
    ck_assert_int_eq(tested->change, GT_NEWLY_FAILED);
    ck_assert_int_eq(now.baseline.gone.count, 0);
}
