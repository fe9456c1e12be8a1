#include "config/pattern.h"
#include "plan/ctest.h"
#include "platform/system.h"
#include "process/environment.h"
#include "testing/unit.h"

#include <string.h>

static bool finds(const char *expression, const char *text)
{
    gt_error err = {0};
    size_t at;
    gt_pattern *pattern =
        gt_pattern_open((gt_word){gt_ctest_pattern(gt_test_arena, expression), {0}}, &err);
    ck_assert_ptr_nonnull(pattern);
    bool found = gt_pattern_find(pattern, text, strlen(text), &at) == GT_PATTERN_FOUND;
    gt_pattern_close(pattern);
    return found;
}

GT_TEST(patterns_mean_what_they_do_in_cmake)
{
    ck_assert(finds("^a.b$", "a\nb") && !finds("^b", "a\nb") && !finds("a$", "a\n"));
    ck_assert(finds("\\d{2}", "d{2}") && !finds("\\d{2}", "12"));
    ck_assert(finds("^[]\\0-9]+$", "]\\7") && finds("[^a-z]Error", " Error"));
    ck_assert(finds("(ab|c)+\\.", "cab.") && !finds("(ab|c)+\\.", "cabx"));
}

GT_TEST(a_listing_may_follow_other_output_and_repeat_a_name)
{
    gt_ctests tests = {0};
    gt_error err = {0};
    ck_assert(gt_ctest_read(gt_test_arena,
                            "-- found {2}\n{\n\"tests\": [{\"name\": \"a\"}, {\"name\": \"a\", "
                            "\"properties\": [{\"name\": \"SKIP_RETURN_CODE\", \"value\": 0}]}]}",
                            &tests, &err));
    ck_assert_str_eq(tests.items[1]->name, "a#2");
    ck_assert(tests.items[1]->skip_code.given && !tests.items[0]->skip_code.given);
    ck_assert(!gt_ctest_read(gt_test_arena, "{}", &tests, &err));
    GT_ASSERT_CONTAINS(err.message, "json-v1");
    gt_error_clear(&err);
}

GT_TEST(variables_are_changed_in_order)
{
    gt_ctest test = {0};
    gt_strings env = {0};
    GT_STRINGS_ADD(gt_test_arena, &test.env, "GT_A=1", "GT_B=2", "GT_C=3");
    GT_STRINGS_ADD(gt_test_arena, &test.env_changes, "GT_A=path_list_prepend:0",
                   "GT_A=string_append::x", "GT_B=set:9",
                   "GT_B=reset:", "GT_C=unset:", "GT_D=cmake_list_append:4");
    gt_ctest_add_variables(gt_test_arena, &test, &env);
    ck_assert_str_eq(gt_env_expand(gt_test_arena, env, "$GT_A $GT_B $GT_C $GT_D"),
                     gt_format(gt_test_arena, "0%s1:x 2 $GT_C 4", gt_system_list_separator()));
}
