#include "adapters/tracker.h"
#include "base/text.h"
#include "testing/unit.h"

static gt_target target = {.name.text = "t", .settings.framework = "check"};
static gt_unit unit = {&target, &target.settings, &(gt_inputs){.suite_source = NULL},
                       .kind = GT_CUDA};
static gt_job job = {.unit = &unit, .device = "cuda:0"};
static gt_tracker *tracker;

/* One word of a script: "a" declares, "+a" passes, "-a" fails, ">a" only begins, "?id" is a
 * finding, "~id" a skip, "*3" offers choices, and "." and "!" end an open case, as passed and as
 * failed. */
static const char *records_for(const char *word)
{
    const char *form =
        *word == '+' || *word == '-' || *word == '>' ? "{'v':1,'kind':'begin','name':'@'}\n"
        : *word == '?'                               ? "{'v':1,'kind':'finding','cause':'@'}\n"
        : *word == '~'                               ? "{'v':1,'kind':'skip','cause':'@'}\n"
        : *word == '*' ? "{'v':1,'kind':'choices','cause':'autotune-hazard','count':@}\n"
        : *word == '.' || *word == '!' ? ""
                                       : NULL;
    const char *end = *word == '-' || *word == '!'   ? "{'v':1,'kind':'end','status':'failed'}\n"
                      : *word == '+' || *word == '.' ? "{'v':1,'kind':'end','status':'passed'}\n"
                                                     : "";
    const char *text =
        gt_text_replace(gt_test_arena, form ? form : "{'v':1,'kind':'case','name':'@'}\n", "@",
                        word + (form != NULL));
    return gt_text_replace(gt_test_arena, gt_format(gt_test_arena, "%s%s", text, end), "'", "\"");
}

/* Plays a process that must be asked for the cases `asked`, or all if that is NULL. */
static void play(const char *asked, const char *script, gt_ending ending)
{
    const char *wanted;
    tracker =
        tracker ? tracker : gt_tracker_open(gt_test_arena, &job, target.settings.retries.value);
    ck_assert(gt_tracker_next(tracker, &wanted));
    ck_assert_pstr_eq(wanted, asked);
    gt_strings words = gt_strings_split(gt_test_arena, script, " ");
    GT_EACH(const char *, word, words)
        *word = records_for(*word);
    gt_test_write("record", gt_strings_join(gt_test_arena, words, ""));
    gt_transcript *transcript = gt_arena_alloc(gt_test_arena, sizeof *transcript);
    gt_records_read(gt_test_arena, "record", transcript);
    gt_tracker_take(tracker, transcript, &(gt_process_report){&ending, .output = ""});
}

static const char *outcome(void)
{
    const char *wanted;
    ck_assert(!gt_tracker_next(tracker, &wanted));
    gt_tracker_close(tracker, gt_test_arena, "/", (gt_cause){0});
    gt_strings cases = {0};
    GT_EACH(gt_case *, each, job.cases)
        gt_strings_add(gt_test_arena, &cases,
                       gt_format(gt_test_arena, "%s:%s", (*each)->name,
                                 (*each)->cause.id ? (*each)->cause.id
                                 : (*each)->flaky  ? "flaky"
                                                   : "ok"));
    return gt_strings_join(gt_test_arena, cases, " ");
}

static const gt_ending clean = {0}, crash = {.exit.signal = 11}, status_1 = {.exit.code = 1};

GT_TEST(a_crash_is_confirmed_alone_and_the_rest_go_on)
{
    play(NULL, "a b c +a >b", crash);
    play("b\nc\n", "a b c >b", crash);
    play("c\n", "a b c +c", clean);
    ck_assert_str_eq(outcome(), "a:ok b:crash c:ok");
}

GT_TEST(a_failure_that_does_not_repeat_is_flaky)
{
    play(NULL, "a b +a -b", clean);
    play("b\n", "+b", clean);
    ck_assert_str_eq(outcome(), "a:ok b:flaky");
}

GT_TEST(only_failed_cases_are_retried)
{
    unit.kind = GT_CPU;
    target.settings.retries.value = 1;
    play(NULL, "+a -b -c", status_1);
    play("b\nc\n", "+b -c", status_1);
    ck_assert_str_eq(outcome(), "a:ok b:flaky c:assertion");
}

GT_TEST(a_case_that_passes_runs_with_each_of_its_choices)
{
    unit.kind = GT_SIM;
    play(NULL, "a b c d e +a >b *3 . >c *3 . >d *2 ! >e", crash);
    play("b\nc\n", ">b *3 !", crash);
    ck_assert_int_eq(gt_tracker_choice(tracker), 1);
    play("c\n", ">c *3 .", clean);
    ck_assert_int_eq(gt_tracker_choice(tracker), 1);
    play("c\n", ">c *3 .", clean);
    ck_assert_int_eq(gt_tracker_choice(tracker), 2);
    ck_assert_str_eq(outcome(), "a:ok b:autotune-hazard c:ok d:assertion e:crash t:crash");
}

GT_TEST(stopping_halfway_with_status_0_is_a_failure)
{
    play(NULL, "a b +a", clean);
    play("b\n", "a b", clean);
    ck_assert_str_eq(outcome(), "a:ok b:not-run t:crash");
}

GT_TEST(a_bad_status_that_no_case_explains_is_a_case)
{
    play(NULL, "+a +a", status_1);
    ck_assert_str_eq(outcome(), "a:ok a#2:ok t:assertion");
}

GT_TEST(a_crash_after_the_last_case_is_not_hidden_by_a_failure)
{
    play(NULL, "-a", crash);
    ck_assert_str_eq(outcome(), "a:assertion t:crash");
}

GT_TEST(the_deepest_finding_is_the_cause_even_of_a_skipped_case)
{
    unit.kind = GT_SIM;
    play(NULL,
         ">a ?leak ?shared-race ?global-oob . >b ?uninit-read ~sim-too-slow . >c ~sim-too-slow",
         (gt_ending){.exit.code = 70});
    ck_assert_str_eq(outcome(), "a:global-oob b:uninit-read c:sim-too-slow");
}

GT_TEST(a_filter_lists_the_cases_first)
{
    gt_case_filter filter = {.target = "t"};
    gt_strings_add(gt_test_arena, &filter.patterns, "t/b*");
    job.filter = &filter;
    play("", "a b1 b2", status_1);
    play("b1\nb2\n", "a b1 b2 +b1 +b2", clean);
    ck_assert_str_eq(outcome(), "b1:ok b2:ok");
}
