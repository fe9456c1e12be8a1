#include "config/kernel/text.h"
#include "testing/unit.h"

#include <string.h>

/* The clean text, or the error. */
static const char *clean(const char *text)
{
    gt_word word = {.text = text};
    gt_error err = {0};
    if (!gt_code_clean(gt_test_arena, &word, false, &err))
        word.text = gt_arena_strdup(gt_test_arena, err.message);
    gt_error_clear(&err);
    return word.text;
}

GT_TEST(text_is_put_on_one_line)
{
    ck_assert_str_eq(clean(" a // (\n+/* ] */b;\n"), "a   + b");
    ck_assert_str_eq(clean("1'000 + ')' + f(\"\\\";#\")"), "1'000 + ')' + f(\"\\\";#\")");
    ck_assert_str_eq(clean("[&] { return 1; }()"), "[&] { return 1; }()");
}

GT_TEST(text_that_could_leave_its_brackets_is_refused)
{
    const char *const cases[][2] = {
        {"a) + (b", "the ')' in 'a) + (b' closes nothing"},
        {"x[i)", "closes nothing"},
        {"f(a", "is never closed"},
        {"\"a", "is never closed"},
        {"a /* b", "never ends"},
        {"a; b", "has no place"},
        {"a\n#undef b", "has no place"},
        {"a \\", "has no place"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        GT_ASSERT_CONTAINS(clean(cases[i][0]), cases[i][1]);
}

static const char *split(const char *text)
{
    return gt_strings_join(gt_test_arena, gt_code_split(gt_test_arena, text, ','), "|");
}

GT_TEST(only_outer_commas_split)
{
    ck_assert_str_eq(split("f(a, b), g<c, d>(e), ','"), "f(a, b)|g<c, d>(e)|','");
    ck_assert_str_eq(split("a < b, c > d"), "a < b|c > d");
    ck_assert_str_eq(gt_code_inside(gt_test_arena, "dim3 (a, (b))", "dim3"), "a, (b)");
    ck_assert_ptr_null(gt_code_inside(gt_test_arena, "(a) / (b)", ""));
}

/* Marks n and a.n: with t in a template, $ after a dollar, and g if glued. */
static const char *mark(void *context, gt_mention mention)
{
    (void)context;
    if (strcmp(mention.name, "n") != 0 && strcmp(mention.name, "a.n") != 0)
        return NULL;
    return gt_format(gt_test_arena, "@%s%s%s", mention.in_template ? "t" : "",
                     mention.has_dollar ? "$" : "", mention.is_glued ? "g" : "");
}

GT_TEST(names_are_told_from_members_and_literals)
{
    const char *const cases[][2] = {
        {"n + p.n + q->n + s::n + nn + 1n + \"n\"", "@ + p.n + q->n + s::n + nn + 1n + \"n\""},
        {"a.n.x + n.y", "@.x + @.y"},
        {"f<n, g<2 * n>>(n)", "f<@t, g<2 * @t>>(@)"},
        {"i < n ? 1 << n : j > (n)", "i < @ ? 1 << @ : j > (@)"},
        {"k<n><<<n, n>>>(n)", "k<@t><<<@, @>>>(@)"},
        {"$n + ${n}4 + k_$n + $m", "@$ + @$g4 + k_@$g + $m"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        ck_assert_str_eq(gt_code_rewrite(gt_test_arena, cases[i][0], mark, NULL), cases[i][1]);
}
