/* What needs no browser. suites/e2e/report_page_test.py tests the page in one. */
#include "folder/files.h"
#include "page/grouping.h"
#include "platform/fs.h"
#include "testing/unit.h"

#include <string.h>

static gt_results results = {.platform = "linux-x86_64", .rerun = "gputest run"};

static gt_case *add(const char *name, const char *device, gt_status status, gt_cause cause)
{
    bool has_column = false;
    GT_EACH(const gt_device, column, results.devices)
        has_column |= strcmp(column->id, device) == 0;
    if (!has_column)
        GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = device});
    gt_case *result = gt_arena_alloc(gt_test_arena, sizeof *result);
    *result = (gt_case){"t", name, device, cause, .launches = -1, .status = status};
    result->is_selectable = true;
    GT_PUSH(gt_test_arena, &results.cases, result);
    return result;
}

static const char *page_for(gt_verdict verdict)
{
    ck_assert(gt_reports_write(&results, verdict, "out", &(gt_error){0}));
    return gt_test_read("out/index.html");
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

GT_TEST(a_simulated_pass_is_not_a_gpu_pass)
{
    add("a", "sim", GT_PASSED, (gt_cause){0});
    gt_case *on_gpu = add("a", "cuda:0", GT_SKIPPED, (gt_cause){.id = "not-run"});
    const char *page = page_for((gt_verdict){0});
    GT_ASSERT_CONTAINS(page, ">Passed on sim</h1>");
    GT_ASSERT_CONTAINS(page, "Nothing ran on a GPU");

    on_gpu->status = GT_PASSED;
    on_gpu->launches = 0;
    page = page_for((gt_verdict){0});
    GT_ASSERT_CONTAINS(page, ">Passed on sim, cuda:0</h1>");
    GT_ASSERT_CONTAINS(page, "1 passed without launching a kernel");
    ck_assert_ptr_null(strstr(page, "Nothing ran on a GPU"));
}

GT_TEST(the_verdict_is_that_of_the_command)
{
    add("a", "cpu", GT_PASSED, (gt_cause){0});
    const char *page = page_for((gt_verdict){GT_EXIT_INCOMPLETE, "cuda is required"});
    GT_ASSERT_CONTAINS(page, ">Incomplete</h1>");
    GT_ASSERT_CONTAINS(page, "cuda is required");
    GT_ASSERT_CONTAINS(page_for((gt_verdict){GT_EXIT_INTERRUPTED, NULL}), ">Interrupted</h1>");
    results.shard = (gt_shard){.index = 2, .count = 3};
    GT_ASSERT_CONTAINS(page_for((gt_verdict){0}), "Only shard 2 of 3");
    results.unaffected = "No target is affected.";
    GT_ASSERT_CONTAINS(page_for((gt_verdict){0}), ">Nothing to run</h1>");
}

GT_TEST(problems_are_grouped_by_cause_and_line)
{
    add("a", "sim", GT_SKIPPED, (gt_cause){.id = "skipped-by-test"});
    add("b", "sim", GT_SKIPPED, (gt_cause){.id = "sim-too-slow"});
    add("c", "sim", GT_FAILED, (gt_cause){.id = "crash"});
    add("d", "sim", GT_FAILED, (gt_cause){"global-oob", "at offset 4", NULL, "k.cu", 7});
    add("e", "sim", GT_FAILED, (gt_cause){"global-oob", "at offset 8", NULL, "k.cu", 7});
    gt_case *last = add("f", "sim", GT_FAILED, (gt_cause){"global-oob", "at 8", NULL, "k.cu", 9});
    for (int line = 1; line <= 2; line++)
        GT_PUSH(gt_test_arena, &last->findings,
                (gt_finding){{"leak", "", NULL, "k.cu", line}, false, NULL});

    gt_strings found = {0};
    gt_problem_groups groups = gt_problem_groups_find(gt_test_arena, &results);
    GT_EACH(gt_problem_group *const, each, groups)
        gt_strings_add(gt_test_arena, &found,
                       gt_format(gt_test_arena, "%s %u/%u", (*each)->id, (*each)->case_count,
                                 (*each)->sites.count));
    ck_assert_str_eq(gt_strings_join(gt_test_arena, found, ", "),
                     "global-oob 3/2, crash 1/1, leak 1/2, sim-too-slow 1/1, skipped-by-test 1/1");
}

GT_TEST(a_cause_of_many_cases_is_told_once)
{
    gt_cause cause = {"host-compiler-missing", "there is no cc", .hint = "install a compiler"};
    for (int i = 0; i < 100; i++)
        add(gt_format(gt_test_arena, "case %d", i), "cpu", GT_ERROR, cause);
    add("case 0", "sim", GT_ERROR, cause);
    const char *page = page_for((gt_verdict){GT_EXIT_FAILED, NULL});
    /* Once for the reader, and once in the data. */
    ck_assert_uint_eq(count_of(page, "install a compiler"), 2);
    GT_ASSERT_CONTAINS(page, "101 failed on cpu, sim");
    GT_ASSERT_CONTAINS(page, "<code>gputest run --device cpu,sim 't/case 0'</code>");
}

GT_TEST(only_the_given_sources_are_quoted)
{
    gt_map sources = {0};
    gt_map_put(gt_test_arena, &sources, "k.cu", "1\n2\n3\nfour\nfive\n");
    gt_test_write("private", "a secret\n");
    results.coverage = (gt_coverage){".", .sources = &sources};
    const char *const files[] = {"k.cu", "private", "absent.cu"};
    for (size_t i = 0; i < GT_COUNT(files); i++)
        add(files[i], "cpu", GT_FAILED, (gt_cause){"crash", "it fell", NULL, files[i], 1});
    add("past the end", "cpu", GT_FAILED, (gt_cause){"crash", "it fell", NULL, "k.cu", INT32_MAX});
    const char *page = page_for((gt_verdict){GT_EXIT_FAILED, NULL});
    GT_ASSERT_CONTAINS(page, "<span data-line=\"4\">four\n</span></pre>");
    ck_assert_uint_eq(count_of(page, "<template"), 1);
    ck_assert_ptr_null(strstr(page, "a secret"));
}

GT_TEST(the_output_of_passes_leaves_room_for_that_of_failures)
{
    char *output = memset(gt_arena_alloc(gt_test_arena, 100001), 'x', 100000);
    for (int i = 0; i < 30; i++)
        add(gt_format(gt_test_arena, "%d", i), "cpu", GT_PASSED, (gt_cause){0})->output = output;
    add("last", "cpu", GT_FAILED, (gt_cause){.id = "crash"})->output =
        gt_format(gt_test_arena, "kept %s", output);
    const char *page = page_for((gt_verdict){GT_EXIT_FAILED, NULL});
    ck_assert_uint_eq(count_of(page, "\"outputLeftOut\""), 20);
    GT_ASSERT_CONTAINS(page, "\"output\":\"kept ");
}

GT_TEST(a_page_of_the_user_is_never_replaced)
{
    const char *const pages[] = {"", "<!DOCTYPE html>\n<p>We test with gputest."};
    for (size_t i = 0; i < GT_COUNT(pages); i++) {
        gt_error err = {0};
        gt_test_write("site/index.html", pages[i]);
        ck_assert(!gt_reports_write(&results, (gt_verdict){0}, "site", &err));
        ck_assert_str_eq(err.message, "'site/index.html' is not a page that gputest wrote");
        ck_assert_str_eq(gt_test_read("site/index.html"), pages[i]);
        ck_assert(gt_fs_is_file("site/junit.xml"));
        gt_error_clear(&err);
    }
}

GT_TEST(an_older_verdict_does_not_outlive_a_report_that_failed)
{
    add("a", "cpu", GT_PASSED, (gt_cause){0});
    GT_ASSERT_CONTAINS(page_for((gt_verdict){0}), ">Passed on cpu</h1>");
    gt_error err = {0};
    gt_fs_remove_tree("out/junit.xml");
    gt_test_write("out/junit.xml/in the way", "");
    ck_assert(!gt_reports_write(&results, (gt_verdict){0}, "out", &err));
    GT_ASSERT_CONTAINS(err.message, "junit.xml");
    GT_ASSERT_CONTAINS(gt_test_read("out/index.html"), ">Stopped</h1>");
    gt_error_clear(&err);
}
