#include "history/journal_file.h"
#include "history/trends.h"
#include "testing/unit.h"

#include <string.h>

static gt_journal journal;

static gt_case *make_case(const char *name, const char *device, gt_status status)
{
    gt_case *made = gt_arena_alloc(gt_test_arena, sizeof *made);
    *made = (gt_case){"t",
                      name,
                      device,
                      .status = status,
                      .is_whole_target = !strcmp(name, "t"),
                      .cause.id = status == GT_PASSED ? NULL : "crash"};
    return made;
}

/* Each run goes through the file. */
static void record(gt_case *result, const char *commit)
{
    gt_error err = {0};
    journal = (gt_journal){.arena = gt_test_arena};
    ck_assert(gt_journal_load(&journal, "runs.jsonl", "history.jsonl", &err));
    gt_git_state git = {.commit = commit};
    gt_journal_record(&journal, &(gt_results){.git = &git, .cases = {&result, 1, 1}}, 1000);
    ck_assert(gt_journal_save(&journal, "runs.jsonl", &err));
}

static gt_trend only_trend(void)
{
    gt_trends trends = gt_trends_find(gt_test_arena, &journal);
    ck_assert_int_eq(trends.count, 1);
    return trends.items[0];
}

/* A letter of ".FEs" for each run. Without `commit`, the Nth run is of the commit "cN". */
static gt_trend trend_of(const char *runs, const char *commit)
{
    static const char letters[] = ".FEs";
    remove("runs.jsonl");
    for (int i = 0; runs[i]; i++)
        record(make_case("a", "cpu", (gt_status)(strchr(letters, runs[i]) - letters)),
               commit ? commit : gt_format(gt_test_arena, "c%d", i + 1));
    return only_trend();
}

GT_TEST(a_case_that_alternates_is_flaky)
{
    ck_assert(trend_of(".F.F.", NULL).is_flaky);
    ck_assert(trend_of(".sF.ssF", NULL).is_flaky);
    ck_assert(trend_of("..F..", "same").is_flaky);
    ck_assert(!trend_of("..FF..", NULL).is_flaky);
    ck_assert(!trend_of("..FFF", "same").is_flaky);
    ck_assert(!trend_of(".E.E.E.", "same").is_flaky);
    ck_assert(!trend_of(".F.F..........", NULL).is_flaky);
}

GT_TEST(the_commit_that_broke_a_case_outlives_the_limit)
{
    gt_trend trend = trend_of("F..FsFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", NULL);
    ck_assert_int_eq(trend.track->samples.count, GT_KEPT_RUNS);
    ck_assert_str_eq(trend.failing_since->run->git.commit, "c4");
    ck_assert_str_eq(trend.failing_since->cause, "crash");
    ck_assert_str_eq(gt_track_last_pass(trend.track)->run->git.commit, "c3");
    ck_assert_int_le(journal.runs.count, GT_KEPT_RUNS + 1);
    ck_assert_ptr_null(trend_of("FF.s", NULL).failing_since);
}

GT_TEST(more_work_is_slower_from_its_first_commit)
{
    static const int work[] = {1000, 1000, 1010, 1000, 4000, 4000};
    for (int i = 0; i < (int)GT_COUNT(work); i++) {
        gt_case *result = make_case("a", "sim", GT_PASSED);
        result->work = work[i];
        result->seconds = i * 10;
        record(result, gt_format(gt_test_arena, "c%d", i + 1));
        ck_assert_int_eq(only_trend().slowdown != NULL, i >= 4);
    }
    ck_assert_str_eq(only_trend().slower_since->run->git.commit, "c5");
}

GT_TEST(a_program_that_runs_again_no_longer_fails_as_a_whole)
{
    record(make_case("t", "cpu", GT_ERROR), NULL);
    record(make_case("a", "cpu", GT_PASSED), NULL);
    ck_assert_str_eq(only_trend().track->name, "a");
}

GT_TEST(a_case_that_never_runs_again_is_forgotten)
{
    record(make_case("old", "cpu", GT_FAILED), NULL);
    gt_case *result = make_case("a", "cpu", GT_PASSED);
    for (int i = 0; i < GT_FORGOTTEN_AFTER; i++)
        gt_journal_record(&journal, &(gt_results){.cases = {&result, 1, 1}}, 1000);
    ck_assert_str_eq(only_trend().track->name, "a");
}

GT_TEST(a_damaged_line_loses_only_itself)
{
    const char *name = "a \"b\",\nc";
    record(make_case(name, "cpu", GT_PASSED), NULL);
    gt_test_write("runs.jsonl",
                  gt_format(gt_test_arena, "[\"t\", \"b\", \"cpu\", \"9,passed x\"]\n{\n%s[\"t",
                            gt_test_read("runs.jsonl")));
    record(make_case(name, "cpu", GT_PASSED), NULL);
    ck_assert_int_eq(only_trend().track->samples.count, 2);
}

GT_TEST(a_later_format_is_refused)
{
    gt_test_write("runs.jsonl", "{\"format\": 2}\n");
    gt_error err = {0};
    journal.arena = gt_test_arena;
    ck_assert(!gt_journal_load(&journal, "runs.jsonl", "history.jsonl", &err));
    GT_ASSERT_CONTAINS(err.message, "format 2");
    gt_error_clear(&err);
}

GT_TEST(a_stored_journal_is_read_whole)
{
    const char *stored = GT_SOURCE_DIR "/fixtures/seeds/journal/format-1.jsonl";
    gt_error err = {0};
    journal.arena = gt_test_arena;
    ck_assert(gt_journal_load(&journal, stored, "history.jsonl", &err));
    ck_assert(gt_track_alternates(gt_journal_find(&journal, "upload", "upload", "cpu")));
    ck_assert(gt_journal_save(&journal, "runs.jsonl", &err));
    ck_assert_str_eq(gt_test_read("runs.jsonl"), gt_test_read(stored));
}
