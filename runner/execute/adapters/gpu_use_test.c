#include "adapters/gpu_use.h"
#include "testing/unit.h"

#define RECORD(rest) "{\"v\":1,\"kind\":" rest "}\n"
#define CONTEXT(device) RECORD("\"context\",\"device\":" #device)
#define LAUNCH RECORD("\"launch\"")

static gt_transcript *take(gt_gpu_use *use, const char *records)
{
    gt_transcript *transcript = gt_arena_alloc(gt_test_arena, sizeof *transcript);
    gt_test_write("records", records);
    gt_records_read(gt_test_arena, "records", transcript);
    gt_gpu_use_take(gt_test_arena, use, transcript);
    return transcript;
}

/* What becomes of a program that passed after recording that. */
static const char *verdict(unsigned rules, const char *records)
{
    gt_gpu_use use = {rules, .own_gpu = 1, .counts_launches = true};
    const gt_attempt *process = &take(&use, records)->outside;
    if (process->facts.count)
        return process->facts.items[0].cause.id;
    gt_case *result = &(gt_case){.launches = process->launches, .is_whole_target = true};
    gt_gpu_use_close(gt_test_arena, &use, &(gt_job){.cases = {&result, 1, 1}});
    return result->status == GT_PASSED ? "passed" : result->cause.id;
}

GT_TEST(each_rule_is_judged_by_what_was_recorded)
{
    ck_assert_str_eq(verdict(GT_USE_REQUIRED, CONTEXT(0)), "gpu-unused");
    ck_assert_str_eq(verdict(GT_USE_REQUIRED, CONTEXT(0) LAUNCH), "passed");
    ck_assert_str_eq(verdict(GT_USE_OWN, CONTEXT(1) LAUNCH), "passed");
    ck_assert_str_eq(verdict(GT_USE_OWN, CONTEXT(1) CONTEXT(0)), "stray-context");
    ck_assert_str_eq(verdict(GT_USE_NONE, ""), "passed");
    ck_assert_str_eq(verdict(GT_USE_NONE, CONTEXT(1)), "stray-context");
}

GT_TEST(a_pass_needs_the_evidence_that_its_rule_asks_for)
{
#define UNWATCHED RECORD("\"unwatched\",\"message\":\"no CUPTI\"")
    ck_assert_str_eq(verdict(0, UNWATCHED), "passed");
    ck_assert_str_eq(verdict(GT_USE_REQUIRED, UNWATCHED), "gpu-unwatched");
    ck_assert_str_eq(verdict(GT_USE_REQUIRED, UNWATCHED LAUNCH), "passed");
    ck_assert_str_eq(verdict(GT_USE_OWN, UNWATCHED CONTEXT(1)), "gpu-unwatched");
    ck_assert_str_eq(verdict(GT_USE_NONE, LAUNCH), "gpu-unwatched");
}

GT_TEST(a_stray_context_is_told_once_and_in_its_case)
{
    gt_transcript *transcript = take(&(gt_gpu_use){.rules = GT_USE_NONE},
                                     RECORD("\"begin\",\"name\":\"a\"") CONTEXT(2) CONTEXT(2));
    gt_facts findings = transcript->attempts.items[0]->facts;
    ck_assert_uint_eq(findings.count, 1);
    GT_ASSERT_CONTAINS(findings.items[0].cause.message, "on GPU 2");
}

GT_TEST(batches_add_up_and_bad_records_are_flaws)
{
    gt_gpu_use use = {0};
    ck_assert_int_eq(take(&use, LAUNCH RECORD("\"launch\",\"count\":1000"))->outside.launches,
                     1001);
    ck_assert_ptr_nonnull(take(&use, RECORD("\"launch\",\"count\":-1"))->outside_failure);
    ck_assert_ptr_nonnull(take(&use, RECORD("\"context\""))->outside_failure);
}
