#include "base/text.h"
#include "build/harness/log.h"
#include "config/config.h"
#include "testing/unit.h"

static const char *translated(const char *log)
{
    gt_harness_pieces pieces = {0};
    GT_PUSH(gt_test_arena, &pieces, (gt_location){"g.yaml", 9, 4});
    return gt_harness_translate(gt_test_arena, pieces, log);
}

GT_TEST(errors_in_a_harness_are_moved_to_the_yaml)
{
    ck_assert_str_eq(translated("<suite-0>:1:77: a\n<suite-0>(2): b <suite-5> <suite-0>("),
                     "g.yaml:9:4: a\ng.yaml:9:4: b <suite-5> g.yaml:9:4(\n");
}

GT_TEST(an_error_in_a_template_is_moved_to_what_led_to_it)
{
    ck_assert_str_eq(translated("<suite-0>:3:1:   required from here\n"
                                "/lib/harness/gputest_harness.cuh:5:9: error: no\n"),
                     "g.yaml:9:4: error: no\n");
    GT_ASSERT_CONTAINS(translated("/lib/harness/gputest_harness.cuh(5): error: no\n"
                                  "   instantiation of \"f\" at line 3 of <suite-0>\n"),
                       "g.yaml:9:4: error: no\n");
}

GT_TEST(repeats_and_notes_on_the_harness_are_left_out)
{
    ck_assert_str_eq(translated("<suite-0>:1:5: error: no\n<suite-0>:2:9: error: no\n"
                                "In file included from .gputest/build/generated/k.cu:2:\n"
                                "/lib/harness/gputest_harness.cuh:5:9: note: candidate\n"
                                "    5 | void f();\n"
                                "k.cu:3:1: note: declared here\n    3 | void g();\n"),
                     "g.yaml:9:4: error: no\nk.cu:3:1: note: declared here\n    3 | void g();\n");
}

static gt_harness_source generated(const char *sizes)
{
    gt_error err = {0};
    gt_units units = {0};
    gt_test_write("k.cu", "");
    gt_test_write("gputest.yaml",
                  gt_format(gt_test_arena,
                            "kernels:\n  k:\n    sweep: {n: %s, T: [int, half]}\n    source: k.cu\n"
                            "    grid: 1\n    block: n\n"
                            "    args: {y: {type: T, count: n, expect: i}}\n",
                            sizes));
    const gt_config *config = gt_config_load(gt_test_arena, "gputest.yaml", &err);
    ck_assert_msg(config && gt_units_expand(gt_test_arena, config, "linux", &units, &err), "%s",
                  err.message);
    return gt_harness_generate(gt_test_arena, units.items[0]);
}

GT_TEST(other_sizes_and_lines_give_the_same_program)
{
    gt_harness_source first = generated("[1, 2]"), second = generated("\n\n      edges");
    ck_assert(gt_text_equal(first.text, second.text));
    ck_assert_str_ne(first.places, second.places);
}
