#include "base/text.h"
#include "results/results.h"
#include "testing/unit.h"

#include <string.h>

/* Each word is a fact: a letter for its kind, in the order of gt_fact_kind, and then its cause. */
static gt_outcome outcome_of(const char *script)
{
    static const char letters[GT_FACT_KINDS + 1] = "PSFXECWAaRDMxckU";
    gt_facts facts = {0};
    gt_strings words = gt_strings_split(gt_test_arena, script, " ");
    GT_EACH(const char *, word, words)
        gt_facts_add(gt_test_arena, &facts, (gt_fact_kind)(strchr(letters, **word) - letters),
                     (gt_cause){(*word)[1] ? *word + 1 : NULL, .message = *word + 1});
    return gt_outcome_of(gt_test_arena, facts);
}

static const char *judged(const char *script)
{
    gt_outcome outcome = outcome_of(script);
    gt_buffer text = {0};
    gt_buffer_printf(&text, "%s %s", gt_status_names[outcome.status],
                     outcome.flaky      ? "flaky"
                     : outcome.cause.id ? outcome.cause.id
                                        : "-");
    GT_EACH(const gt_finding, finding, outcome.findings)
        gt_buffer_printf(&text, " %c%s", finding->is_error ? '!' : '?', finding->cause.id);
    return gt_buffer_finish(&text, gt_test_arena);
}

GT_TEST(a_skip_does_not_erase_a_failure)
{
    ck_assert_str_eq(judged("Fassertion Ssim-unsupported"), "failed assertion ?sim-unsupported");
    ck_assert_str_eq(judged("P Sskipped-by-test Ssim-too-slow"), "skipped sim-too-slow");
    ck_assert_str_eq(judged(""), "skipped not-run");
}

GT_TEST(the_deepest_cause_leads_and_the_others_stay)
{
    ck_assert_str_eq(judged("Cshared-race Ftimeout"), "failed shared-race !shared-race !timeout");
    ck_assert_str_eq(judged("Cleak Ftimeout"), "failed timeout !leak");
    ck_assert_str_eq(judged("Cglobal-oob Xassertion"), "failed global-oob !global-oob");
    ck_assert_str_eq(judged("Xassertion Mdriver-missing"),
                     "error driver-missing !driver-missing !assertion");
}

GT_TEST(a_finding_of_an_earlier_launch_leads)
{
    gt_fact facts[] = {
        {GT_FACT_FINDING, 2, .cause = {GT_CAUSE_UNINIT_READ, .file = "k.cu", .line = 1}},
        {GT_FACT_FINDING, 2, .cause = {GT_CAUSE_SHARED_RACE, .file = "k.cu", .line = 2}},
        {GT_FACT_FINDING, 4, .cause = {GT_CAUSE_GLOBAL_OOB, .file = "k.cu", .line = 3}},
        {GT_FACT_FAILURE, 0, .cause = {GT_CAUSE_ILLEGAL_ADDRESS, .file = "k.cu", .line = 3}}};
    gt_outcome outcome = gt_outcome_of(gt_test_arena, (gt_facts){facts, 4, 4});
    ck_assert_str_eq(outcome.cause.id, GT_CAUSE_SHARED_RACE);
    gt_case reread = {
        .status = outcome.status, .cause = outcome.cause, .findings = outcome.findings};
    gt_case_record(gt_test_arena, &reread, GT_FACT_WARNING, (gt_cause){.id = GT_CAUSE_LEAK});
    ck_assert_str_eq(reread.cause.id, GT_CAUSE_SHARED_RACE);
}

GT_TEST(only_a_pass_on_a_retry_undoes_a_failure)
{
    ck_assert_str_eq(judged("Cglobal-race R P"), "passed flaky ?global-race");
    ck_assert_str_eq(judged("Fassertion R Sinterrupted"), "failed assertion");
    ck_assert_str_eq(judged("P R Fassertion"), "failed assertion");
    ck_assert_str_eq(judged("Fcrash R Fassertion"), "failed assertion !crash");
    ck_assert_str_eq(judged("Fassertion R P Sgpu-unwatched"), "failed assertion");
}

GT_TEST(xfail_says_what_it_excused)
{
    ck_assert_str_eq(outcome_of("xwhy Fmismatch").cause.message,
                     "expected failure: why (mismatch)");
    ck_assert_str_eq(judged("x Fmismatch"), "skipped skipped-by-test !mismatch");
    ck_assert_str_eq(judged("x P"), "failed assertion");
    ck_assert_str_eq(judged("x Efixture-failed"), "error fixture-failed");
}

GT_TEST(xfail_with_causes_excuses_no_other)
{
    ck_assert_int_eq(outcome_of("x cmismatch Fmismatch").status, GT_SKIPPED);
    ck_assert_int_eq(outcome_of("x cmismatch Fcrash").status, GT_FAILED);
    ck_assert_int_eq(outcome_of("x cmismatch Cshared-race Fmismatch").status, GT_FAILED);
    ck_assert_int_eq(outcome_of("x cmismatch Fmismatch Cleak").status, GT_FAILED);
    ck_assert_int_eq(outcome_of("x cshared-race Cshared-race Fmismatch").status, GT_SKIPPED);
    ck_assert_int_eq(outcome_of("x cshared-race Cshared-race Ftimeout").status, GT_FAILED);
    ck_assert_int_eq(outcome_of("x cout-of-memory Xassertion Dout-of-memory").status, GT_SKIPPED);
}

static gt_fact random_fact(void)
{
    static const char *const failures[] = {"assertion", "timeout", "global-oob", "leak", "other"};
    gt_fact_kind kind = (gt_fact_kind)gt_test_random(GT_FACT_XFAIL);
    const char *id = kind == GT_FACT_PASS || kind == GT_FACT_RETRY ? NULL
                     : kind == GT_FACT_SKIP ? gt_test_random(2) ? "sim-too-slow" : "skipped-by-test"
                                            : failures[gt_test_random(GT_COUNT(failures))];
    return (gt_fact){kind, .cause = {id, .message = "text"}};
}

static bool is_shown(const gt_case *result, const char *id)
{
    bool found = gt_text_equal(result->cause.id, id);
    GT_EACH(const gt_finding, finding, result->findings)
        found |= gt_text_equal(finding->cause.id, id);
    return found;
}

/* What the facts so far come to, kept as simply as it can be. */
typedef struct {
    bool ever_failed, failed_before; /* the latter: not undone when the current try started */
    bool fails, passes, skips;       /* of the current try */
} model;

static bool is_bad(const model *m)
{
    return m->fails || (m->failed_before && (!m->passes || m->skips));
}

static void take(model *m, gt_fact fact)
{
    if (fact.kind == GT_FACT_RETRY)
        *m = (model){m->ever_failed, .failed_before = is_bad(m)};
    m->fails |= gt_facts_have_failure((gt_facts){&fact, 1, 1});
    m->passes |= fact.kind == GT_FACT_PASS;
    m->skips |= fact.kind == GT_FACT_SKIP;
    m->ever_failed |= m->fails;
}

GT_TEST(a_verdict_only_gets_worse)
{
    for (int round = 0; round < 3000; round++) {
        gt_case result = {0};
        model m = {0};
        for (uint32_t left = 1 + gt_test_random(12); left; left--) {
            gt_fact fact = random_fact();
            take(&m, fact);
            GT_PUSH(gt_test_arena, &result.facts, fact);
            gt_case_record_all(gt_test_arena, &result, (gt_facts){0});
            bool is_hidden = m.ever_failed && !gt_case_is_bad(&result) && !result.flaky;
            bool is_lost = (fact.kind == GT_FACT_FAILURE || fact.kind == GT_FACT_FINDING) &&
                           !is_shown(&result, fact.cause.id);
            if (gt_case_is_bad(&result) != is_bad(&m) || is_hidden || is_lost ||
                (result.status == GT_PASSED) != !result.cause.id)
                ck_abort_msg("round %d, fact %u", round, result.facts.count);
        }
    }
}

GT_TEST(a_finding_names_its_other_places_from_the_project_root)
{
    gt_fact found = {
        GT_FACT_FINDING, .site = &(gt_site){.kernel = "k"},
        .cause = {"global-race", .message = "a race\nthe other write, at /p/src/k.cu:4"}};
    ck_assert_str_eq(gt_fact_copy(gt_test_arena, &found, "/p").cause.message,
                     "a race\nthe other write, at src/k.cu:4");
}
