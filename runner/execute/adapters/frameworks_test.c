#include "adapters/adapter.h"
#include "base/text.h"
#include "testing/unit.h"

static gt_transcript transcript;
static gt_invocation invocation;

static gt_outcome stated(const gt_attempt *attempt)
{
    return gt_outcome_of(gt_test_arena, attempt->stated);
}

/* Reads `text` as both the results and the output, and gives "name:status ..." of its cases. */
static const char *read_with(const gt_adapter *adapter, const char *text, const char *wanted)
{
    gt_test_write("file", text);
    transcript = (gt_transcript){0};
    invocation = (gt_invocation){
        gt_test_arena,     NULL,           wanted, "file", "file", invocation.dialect,
        invocation.ending, .printed = text};
    adapter->read(&invocation, &transcript);
    gt_strings cases = {0};
    GT_EACH(gt_attempt *, each, transcript.attempts)
        gt_strings_add(
            gt_test_arena, &cases,
            gt_format(gt_test_arena, "%s:%s", (*each)->name,
                      (*each)->stated.count ? gt_status_names[stated(*each).status] : "open"));
    return gt_strings_join(gt_test_arena, cases, " ");
}

static const char *tap(const char *text)
{
    return read_with(&gt_tap_adapter, text, NULL);
}

static const gt_attempt *case_at(size_t index)
{
    return transcript.attempts.items[index];
}

GT_TEST(tap_directives_need_a_plain_hash_sign)
{
    ck_assert_str_eq(tap("1..5\r\nok\r\nnot ok 2 a \\# SKIP\nnot ok 3 - b # TODO later\nokay\n"
                         "ok 4 - c # time=12ms\nnot ok 5 - d#skip\n"),
                     "1:passed a # SKIP:failed b:skipped c:passed d#skip:failed");
    ck_assert_ptr_null(transcript.outside_failure);
    ck_assert_str_eq(stated(case_at(2)).cause.message, "TODO later");
    ck_assert_double_eq(case_at(3)->seconds, 0.012);
}

GT_TEST(a_failed_subtest_fails_its_case)
{
    ck_assert_str_eq(
        tap("# Subtest: a\n    not ok 1 - inner\n    1..1\nok 1 - a\n"
            "    not ok 1 # TODO\nok 2 - b\nok 3 - c {\n    not ok 1 - late\n}\n1..3\n"),
        "a:failed b:passed c:failed");
    ck_assert_str_eq(stated(case_at(0)).cause.message, "subtest failed: inner");
    ck_assert_ptr_null(transcript.outside_failure);
}

GT_TEST(a_yaml_block_describes_a_case_and_holds_no_tests)
{
    ck_assert_str_eq(
        tap("not ok 1 - a\n  ---\n  message: 'off by one'\n  at:\n    file: t.js\n"
            "    line: 8\n  log: |\n    not ok 9\n    Bail out!\n  ...\nok 2 - b\n1..2\n"),
        "a:failed b:passed");
    ck_assert(gt_text_starts_with(stated(case_at(0)).cause.message, "off by one\n"));
    ck_assert_str_eq(stated(case_at(0)).cause.file, "t.js");
    ck_assert_int_eq(stated(case_at(0)).cause.line, 8);
    ck_assert_ptr_null(transcript.outside_failure);
}

GT_TEST(tap_that_does_not_add_up_has_a_flaw)
{
    static const char *const samples[][2] = {
        {"ok 1\n", "no plan"},
        {"", "no TAP"},
        {"1..1\nok\nok\n", "it ran 2"},
        {"1..2\nok 1\nok 1\n", "test 1 twice"},
        {"1..2\nok 1\nok 3\n", "test 3"},
        {"1..1\nok\n1..1\n", "more than one plan"},
        {"1..0\nnot ok\n", "it ran 1"},
        {"1..1\nok\n    Bail out! why\n", "Bail out! why"},
    };
    for (size_t i = 0; i < GT_COUNT(samples); i++) {
        tap(samples[i][0]);
        GT_ASSERT_CONTAINS(transcript.outside_failure ? transcript.outside_failure
                                                      : transcript.truncation,
                           samples[i][1]);
    }
}

GT_TEST(junit_is_read_as_far_as_it_goes)
{
    ck_assert_str_eq(read_with(&gt_junit_adapter,
                               "\n<?xml version='1.0'?><testsuite><testcase classname='k' name='a'>"
                               "<skipped/><failure>\033[1mred&#27;\xff</failure></testcase>"
                               "<testcase name='b'><flakyFailure/></testcase><testcase name='c'>",
                               NULL),
                     "k.a:failed b:passed");
    GT_ASSERT_CONTAINS(stated(case_at(0)).cause.message, "red");
    ck_assert_ptr_nonnull(case_at(1)->retried_failure);
    GT_ASSERT_CONTAINS(transcript.truncation, "is not whole");
}

GT_TEST(a_junit_suites_own_error_is_a_flaw)
{
    read_with(&gt_junit_adapter, "<testsuite name='s'><error message='no db'/></testsuite>", NULL);
    ck_assert_str_eq(transcript.outside_failure, "suite 's' failed outside its tests: no db");
}

GT_TEST(a_gtest_listing_may_have_a_banner)
{
    read_with(&gt_gtest_adapter,
              "Running main() from x.cc\nFound a GPU.\n  H100\nT/0.  # TypeParam = int\n  A\n"
              "  DISABLED_B\nP/S.\n  C/0  # GetParam() = 4\n\nDone\n  now\n",
              "");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, transcript.declared, " "),
                     "T/0.A T/0.DISABLED_B P/S.C/0");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, transcript.omitted, " "), "T/0.DISABLED_B");
}

GT_TEST(only_a_gtest_cases_own_mark_ends_it)
{
    ck_assert_str_eq(
        read_with(&gt_gtest_adapter,
                  "[==========] Running 2 tests\n[ RUN      ] S.A\n[       OK ] S.AB\n"
                  "t.cc:3: Failure\nwrong\n...[  FAILED  ] S.A (5 ms)\n[ RUN      ] S.B\n",
                  NULL),
        "S.A:failed S.B:open");
    ck_assert_str_eq(stated(case_at(0)).cause.message, "wrong");
    ck_assert_int_eq(stated(case_at(0)).cause.line, 3);
}

GT_TEST(catch2_says_which_version_it_is)
{
    read_with(&gt_catch2_adapter,
              "<MatchingTests><TestCase><Name>a</Name></TestCase></MatchingTests>", "");
    ck_assert_str_eq(transcript.declared.items[0], "a");
    ck_assert_int_eq(invocation.dialect, 0);
    read_with(&gt_catch2_adapter, "All available test cases:\n  #a\n", "");
    ck_assert_int_ne(invocation.dialect, 0);
    read_with(&gt_catch2_adapter, "banner\n\"#a\"\t@t.cpp:3\n", "");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, transcript.declared, " "), "#a");
}

GT_TEST(catch2s_status_for_all_skipped_is_no_failure)
{
    invocation.ending.exit.code = 4;
    ck_assert_str_eq(
        read_with(&gt_catch2_adapter,
                  "<Catch2TestRun><TestCase name='a'><Skip>no GPU</Skip>"
                  "<OverallResult success='true' skips='1'/></TestCase></Catch2TestRun>",
                  NULL),
        "a:skipped");
    ck_assert_int_eq(invocation.ending.exit.code, 0);
}
