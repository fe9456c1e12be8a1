#include "adapters/process.h"
#include "adapters/too_slow.h"
#include "base/text.h"
#include "testing/unit.h"

#define LAUNCH "{'v':1,'kind':'launch'}\n"
#define BEGIN "{'v':1,'kind':'begin','name':'a','us':1000000}\n"
/* The process starts at second 1, and has 100. */
#define PROGRESS(second, busy, more)                                                               \
    "{'v':1,'kind':'progress','us':" #second "000000,'busy':" #busy "000000" more "}\n"
#define BLOCKS ",'name':'k','blocks':3,'of':9"

static gt_outcome outcome_of(const char *records, bool timed_out)
{
    gt_transcript transcript = {0};
    gt_ending ending = {.seconds = 100, .timed_out = timed_out};
    gt_test_write("record", gt_text_replace(gt_test_arena, records, "'", "\""));
    gt_records_read(gt_test_arena, "record", &transcript);
    gt_timed_process process = {1, 100, .is_checked = true, .is_counted = true};
    gt_too_slow_judge(gt_test_arena, &transcript, &ending, process);
    gt_process_report report = {
        &ending, .timeout = 100, .output = "",
        .at_limit = gt_too_slow_explain_timeout(gt_test_arena, &transcript, process)};
    if (!transcript.attempts.count)
        return gt_outcome_of(gt_test_arena,
                             gt_process_as_one_case(gt_test_arena, &transcript, &report)->facts);
    gt_process_facts own = gt_process_conclude(gt_test_arena, &transcript, &report);
    return gt_outcome_of(gt_test_arena,
                         own.outside.count ? own.outside : transcript.attempts.items[0]->facts);
}

static const char *cause_at_limit(const char *records)
{
    return outcome_of(records, true).cause.id;
}

GT_TEST(a_program_whose_blocks_keep_ending_is_too_slow)
{
    gt_outcome outcome =
        outcome_of(LAUNCH PROGRESS(50, 40, "") LAUNCH LAUNCH PROGRESS(99, 49, BLOCKS), true);
    ck_assert_int_eq(outcome.status, GT_SKIPPED);
    ck_assert_str_eq(outcome.cause.id, "sim-too-slow");
    GT_ASSERT_CONTAINS(outcome.cause.message, "kernel 'k' was still making progress");
    GT_ASSERT_CONTAINS(outcome.cause.message,
                       "2 launches were checked in full, and 3 of the 9 blocks of the next");
    ck_assert_str_eq(cause_at_limit(BEGIN LAUNCH PROGRESS(99, 49, BLOCKS)), "sim-too-slow");
}

GT_TEST(a_hang_stays_a_timeout)
{
    ck_assert_str_eq(cause_at_limit(LAUNCH), "timeout");
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(51, 50, BLOCKS) LAUNCH), "timeout");
    /* The host sleeps for nearly all of the time. */
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(101, 5, BLOCKS)), "timeout");
}

GT_TEST(host_code_is_work_once_a_large_launch_follows_it)
{
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(91, 2, ",'cpu':80000000")), "sim-too-slow");
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(51, 2, ",'cpu':50000000")), "timeout");
    /* Many threads use more than the time that has passed. */
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(11, 9, ",'cpu':640000000")), "timeout");
}

GT_TEST(a_timeout_says_where_the_program_was)
{
#define STALL "{'v':1,'kind':'stall','name':'k','file':'k.cu','line':7}\n"
    gt_cause cause = outcome_of(LAUNCH LAUNCH STALL, true).cause;
    ck_assert_str_eq(cause.id, "timeout");
    ck_assert_int_eq(cause.line, 7);
    GT_ASSERT_CONTAINS(cause.message, "kernel 'k' was in a loop here");
    GT_ASSERT_CONTAINS(cause.message, "before it, 1 launch was checked");
    cause = outcome_of(LAUNCH LAUNCH STALL "{'v':1,'kind':'stall'}\n", true).cause;
    GT_ASSERT_CONTAINS(cause.message, "2 launches were checked, and it was in host code");
    GT_ASSERT_CONTAINS(cause.hint, "--no-coverage");
    GT_ASSERT_CONTAINS(outcome_of("", true).cause.message, "had launched no kernel");
}

GT_TEST(a_library_call_cannot_hang_but_what_follows_it_can)
{
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(2, 1, ",'routine':1")), "sim-too-slow");
    ck_assert_str_eq(cause_at_limit(LAUNCH PROGRESS(2, 1, ",'routine':1") PROGRESS(9, 7, "")),
                     "timeout");
}

GT_TEST(an_earlier_finding_or_failure_still_fails_the_case)
{
    ck_assert_str_eq(
        cause_at_limit("{'v':1,'kind':'finding','cause':'global-oob'}\n" PROGRESS(99, 90, "")),
        "global-oob");
    ck_assert_str_eq(cause_at_limit(BEGIN "{'v':1,'kind':'failure'}\n" PROGRESS(99, 90, "")),
                     "assertion");
}

GT_TEST(cases_that_passed_do_not_hide_that_the_program_was_stopped)
{
    ck_assert_str_eq(
        cause_at_limit(BEGIN "{'v':1,'kind':'end','status':'passed'}\n" PROGRESS(99, 90, "")),
        "sim-too-slow");
}

GT_TEST(checks_own_limit_is_judged_alike)
{
#define TIMED_OUT "{'v':1,'kind':'end','status':'failed','cause':'timeout','us':61000000}\n"
    ck_assert_str_eq(outcome_of(BEGIN LAUNCH PROGRESS(60, 55, BLOCKS) TIMED_OUT, false).cause.id,
                     "sim-too-slow");
    ck_assert_str_eq(outcome_of(BEGIN LAUNCH PROGRESS(20, 15, BLOCKS) TIMED_OUT, false).cause.id,
                     "timeout");
}
