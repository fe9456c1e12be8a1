#include "base/text.h"
#include "github/github.h"
#include "testing/unit.h"
#include "text/workflow.h"

#include <string.h>

static gt_results results;

static void start(void)
{
    results = (gt_results){.rerun = "gputest run"};
    GT_PUSH(gt_test_arena, &results.devices, (gt_device){.id = "sim"});
}

static gt_case *add(const char *target, gt_status status, gt_cause cause)
{
    gt_case *result = gt_arena_alloc(gt_test_arena, sizeof *result);
    *result = (gt_case){target, target, "sim", cause, .launches = -1, .status = status};
    GT_PUSH(gt_test_arena, &results.cases, result);
    return result;
}

static const char *annotations(gt_verdict verdict)
{
    FILE *out = fopen("log", "wb");
    gt_github_annotate(out, &results, verdict, (gt_github_paths){"/repo/lib", "/repo"});
    fclose(out);
    return gt_test_read("log");
}

static const char *defused(const char *text)
{
    gt_buffer out = {0};
    gt_workflow_defuse(&out, text);
    return gt_buffer_finish(&out, gt_test_arena);
}

static const char *summary(size_t room)
{
    return gt_github_summary(gt_test_arena, &results, (gt_verdict){GT_EXIT_FAILED, NULL}, room);
}

GT_TEST(text_in_the_log_is_no_command)
{
    ck_assert_str_eq(defused("::error::a\n \t::debug::b"), ": :error::a\n \t: :debug::b");
    ck_assert_str_eq(defused("\xc2\xa0:::x::"), "\xc2\xa0: ::x::");
    ck_assert_str_eq(defused("a ###[group] ##[x]"), "a ### [group] ## [x]");
    ck_assert_str_eq(defused("std::map a#[1]"), "std::map a#[1]");
}

GT_TEST(an_annotation_is_one_line_at_a_place_in_the_workspace)
{
    start();
    add("a,b", GT_FAILED, (gt_cause){"assertion", "50%0A\r\nno", "mend it", "../x:y.cu", 7});
    add("system", GT_FAILED, (gt_cause){"crash", "here", NULL, "/usr/include/x.h", 3});
    ck_assert_str_eq(annotations((gt_verdict){GT_EXIT_FAILED, NULL}),
                     "::error file=x%3Ay.cu,line=7,title=assertion%3A a%2Cb on sim::"
                     "50%250A%0Ano%0Ahint: mend it\n"
                     "::error title=crash%3A system on sim::/usr/include/x.h:3: here\n");
}

GT_TEST(a_finding_is_marked_once_for_all_its_cases)
{
    const gt_cause race = {"shared-race", "a race", NULL, "k.cu", 9};
    start();
    for (int i = 0; i < 2; i++) {
        gt_case *result = add(i ? "b" : "a", GT_FAILED, race);
        GT_PUSH(gt_test_arena, &result->findings, (gt_finding){race, true, NULL});
        GT_PUSH(gt_test_arena, &result->findings,
                (gt_finding){{"leak", "lost", NULL, "k.cu", 2}, false, NULL});
    }
    add("c", GT_SKIPPED, (gt_cause){"driver-missing", .message = "no driver"});
    add("d", GT_SKIPPED, (gt_cause){"skipped-by-test", .message = "not today"});
    ck_assert_str_eq(
        annotations((gt_verdict){GT_EXIT_FAILED, NULL}),
        "::error file=lib/k.cu,line=9,title=shared-race%3A 2 cases::a race%0Acases: a on sim, b on "
        "sim\n"
        "::warning file=lib/k.cu,line=2,title=leak%3A 2 cases::lost%0Acases: a on sim, b on sim\n"
        "::notice title=skipped%2C driver-missing%3A c on sim::no driver\n");
}

GT_TEST(ten_errors_hold_every_cause_and_the_verdict)
{
    start();
    for (int line = 1; line <= 30; line++)
        add("many", GT_FAILED,
            (gt_cause){"assertion", gt_format(gt_test_arena, "%9000d", 1), NULL, "t.c", line});
    add("last", GT_FAILED, (gt_cause){"global-oob", "too far", NULL, "k.cu", 1});
    gt_strings lines = gt_strings_split(
        gt_test_arena, annotations((gt_verdict){GT_EXIT_FAILED, "coverage is low"}), "\n");
    ck_assert_uint_eq(lines.count, 10);
    ck_assert_uint_lt(strlen(lines.items[0]), 4096);
    GT_ASSERT_CONTAINS(lines.items[1], "global-oob");
    GT_ASSERT_CONTAINS(lines.items[8], "23 more");
    GT_ASSERT_CONTAINS(lines.items[9], "Failed: coverage is low.");
}

GT_TEST(names_and_output_are_text_in_the_summary)
{
    start();
    add("a|b\n<i>_x_ my_test", GT_FAILED, (gt_cause){"crash", .message = "[x](http://y)"})->output =
        "</pre>\n\n# `big`";
    const char *text = summary(1 << 20);
    GT_ASSERT_CONTAINS(text, "| <code>a&#124;b &lt;i&gt;&#95;x&#95; my_test</code> | ❌ FAILED |");
    GT_ASSERT_CONTAINS(text, "&#91;x&#93;(http&#58;//y)");
    GT_ASSERT_CONTAINS(text, "&#35; &#96;big&#96;");
    ck_assert_str_eq(strstr(text, "</pre>"), "</pre>\n\n");
}

GT_TEST(the_summary_keeps_to_its_room)
{
    start();
    for (int i = 0; i < 5; i++)
        add(gt_format(gt_test_arena, "t%d", i), GT_FAILED,
            (gt_cause){"crash", .message = gt_format(gt_test_arena, "<%d>", i)});
    for (size_t room = 0; room < strlen(summary(1 << 20)); room += 7) {
        const char *text = summary(room);
        ck_assert_uint_le(strlen(text), room);
        ck_assert(!strstr(text, "<pre>") || gt_text_ends_with(text, "in the log\n</pre>\n\n"));
    }
}
