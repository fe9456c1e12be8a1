/* Compares each report of one made-up run with its file in golden/. With GPUTEST_UPDATE_GOLDEN set
 * it rewrites those instead: read the difference before you commit it. */
#include "cobertura/cobertura.h"
#include "folder/files.h"
#include "junit/junit.h"
#include "page/writers.h"
#include "platform/output.h"
#include "terminal/progress.h"
#include "terminal/summary.h"
#include "testing/unit.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

static gt_results results;

static gt_case *add(const char *target, const char *name, const char *device, gt_status status,
                    gt_cause cause)
{
    gt_case *result = gt_arena_alloc(gt_test_arena, sizeof *result);
    *result =
        (gt_case){target, name, device, cause, .seconds = 0.25, .launches = -1, .status = status};
    result->is_whole_target = strcmp(target, name) == 0;
    result->is_selectable = !result->is_whole_target;
    GT_PUSH(gt_test_arena, &results.cases, result);
    return result;
}

static void add_cases(void)
{
    const gt_cause no_driver = {"driver-missing", "no NVIDIA driver is installed",
                                .hint = "install it"};
    const gt_cause wrong = {"assertion", "a < b & \"c\"\nsecond line", NULL, "t.c", 31};
    GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = "cpu"});
    GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = "sim"});
    GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = "cuda", .absence = no_driver});

    add("checks", "gcc", "host", GT_PASSED, (gt_cause){.message = "gcc 12.2.0"});
    add("vec", "core/adds", "cpu", GT_PASSED, (gt_cause){.message = "passed on a retry"})->flaky =
        true;
    add("vec", "core/loop[1]", "cpu", GT_FAILED, wrong)->output =
        "\033[31mred\033[0m ]]> \xff\001\n";
    gt_case *leaky = add("vec", "core/adds", "sim", GT_PASSED, (gt_cause){0});
    GT_PUSH(gt_test_arena, &leaky->findings,
            (gt_finding){{"leak", "64 bytes", NULL, "k.cu", 4}, false, NULL});
    add("vec", "core/loop[1]", "sim", GT_FAILED, wrong)->launches = 2;
    add("vec", "vec", "cuda", GT_SKIPPED, no_driver);
    add("<idle>", "<idle>", "sim", GT_PASSED, (gt_cause){0})->launches = 0;
    add("broken", "broken", "cpu", GT_ERROR,
        (gt_cause){"build-failed", "error: no", NULL, "b.c", 2})
        ->output = "b.c:2:1: error: no\n    2 | no\n";
}

static void make_results(void)
{
    static const gt_git_state git = {"0123456789abcdef0123456789abcdef01234567", "main", false};
    static gt_line_counts cpu = {.device = "cpu"}, sim = {.device = "sim"};
    results = (gt_results){"linux-x86_64",
                           1,
                           &git,
                           .seconds = 2.5,
                           .rerun = "gputest run",
                           .reports_dir = ".gputest/reports",
                           .coverage = {.root = ".", .has_min = true, .min = 80}};
    add_cases();
    static gt_map sources;
    results.coverage.sources = &sources;
    gt_map_put(gt_test_arena, &sources, "a&b.cu", "one\nif (a < b)\r\nthree\n");
    gt_line_counts_add(gt_test_arena, &cpu, "a&b.cu", 2, 0);
    gt_line_counts_add(gt_test_arena, &sim, "a&b.cu", 2, 32);
    gt_line_counts_add(gt_test_arena, &sim, "a&b.cu", 3, 0);
    GT_PUSH(gt_test_arena, &results.coverage.devices, &cpu);
    GT_PUSH(gt_test_arena, &results.coverage.devices, &sim);
    gt_coverage_merge(gt_test_arena, &results.coverage);
    gt_verdict_judge_gate(&results);
}

/* A page is compared without its style and its script. */
static const char *compared_part(const char *text)
{
    const char *body = strstr(text, "<header "), *script = strstr(text, "<script type=\"module");
    return body && script ? gt_arena_strndup(gt_test_arena, body, script - body)
           : body         ? body
                          : text;
}

static void assert_golden(const char *name, gt_output_writer *write, const void *context)
{
    const char *golden = gt_format(gt_test_arena, GT_SOURCE_DIR "/reports/folder/golden/%s", name);
    ck_assert(gt_output_replace(name, write, context, &(gt_error){0}));
    const char *text = compared_part(gt_test_read(name));
    if (getenv("GPUTEST_UPDATE_GOLDEN"))
        gt_test_write(golden, text);
    ck_assert_msg(strcmp(text, gt_test_read(golden)) == 0, "%s differs:\n%.3000s", name, text);
}

static void write_terminal(FILE *out, const void *context)
{
    gt_progress progress = {.console.out = out};
    gt_case *const *cases = ((const gt_results *)context)->cases.items;
    const gt_event events[] = {
        {GT_EVENT_WORKING, .text = "checking"},
        {GT_EVENT_CHECKED, .cases = {(gt_case **)cases, 1, 1}},
        {GT_EVENT_BUILDING, "t.c for cpu", .done = 1, .total = 2},
        {GT_EVENT_STARTED, "vec", "cpu", .total = 4},
        {GT_EVENT_FINISHED, "vec", "cpu", 1, 4, {(gt_case **)cases + 1, 2, 2}},
    };
    for (size_t i = 0; i < GT_COUNT(events); i++)
        gt_progress_on_event(&progress, &events[i]);
    gt_summary_print(&progress.console, context, (gt_verdict){GT_EXIT_FAILED, NULL});
}

GT_TEST(the_reports_match_their_golden_files)
{
    make_results();
    gt_coverage_view view = {&results.coverage, &results.coverage.merged,
                             results.coverage.merged.files.items[0], 0};
    assert_golden("results.json", gt_write_json, &results);
    assert_golden("junit.xml", gt_write_junit, &results);
    assert_golden("terminal.txt", write_terminal, &results);
    assert_golden("cobertura.xml", gt_write_cobertura, &view);
    assert_golden("source.html", gt_write_coverage_page, &view);
    assert_golden("index.html", gt_write_index,
                  &(gt_judged_results){&results, {GT_EXIT_FAILED, NULL}});
}

GT_TEST(a_long_table_keeps_the_targets_that_failed)
{
    GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = "cpu"});
    results.rerun = "gputest run";
    for (int i = 0; i < 100; i++) {
        const char *name = gt_format(gt_test_arena, "t%d", i);
        add(name, name, "cpu", i == 70 ? GT_FAILED : GT_PASSED,
            (gt_cause){.id = i == 70 ? "crash" : NULL});
    }
    FILE *out = fopen("table", "wb");
    gt_table_print(&(gt_console){.out = out}, &results);
    fclose(out);
    ck_assert_str_eq(gt_test_read("table"), "\n"
                                            "                       cpu\n"
                                            "  t70                  FAILED\n"
                                            "  (99 other targets)   99 passed\n");
}

GT_TEST(a_device_that_is_gone_leaves_no_coverage_behind)
{
    make_results();
    ck_assert(gt_reports_write(&results, (gt_verdict){0}, "out", &(gt_error){0}));
    GT_ASSERT_CONTAINS(gt_test_read("out/coverage/sim/index.html"), "a&amp;b.cu");
    results.coverage.devices.count = 1;
    ck_assert(gt_reports_write(&results, (gt_verdict){0}, "out", &(gt_error){0}));
    ck_assert_int_ne(remove("out/coverage/sim/index.html"), 0);
}
