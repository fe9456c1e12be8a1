#include "config/glob.h"
#include "testing/unit.h"

static const char *expand(const char *patterns)
{
    gt_strings texts = gt_strings_split(gt_test_arena, patterns, " "), found = {0};
    gt_words words = {0}, paths = {0};
    GT_EACH(const char *, text, texts)
        GT_PUSH(gt_test_arena, &words, (gt_word){*text, {"[sub]/x.yaml", 1, 1}});
    gt_error err = {0};
    if (!gt_glob_expand(gt_test_arena, words, GT_GLOB_FILES, "file", &paths, &err))
        gt_strings_add(gt_test_arena, &found, gt_arena_strdup(gt_test_arena, err.message));
    gt_error_clear(&err);
    GT_EACH(const gt_word, path, paths)
        gt_strings_add(gt_test_arena, &found, path->text);
    return gt_strings_join(gt_test_arena, found, " ");
}

GT_TEST(patterns_are_relative_to_their_file)
{
    const char *files[] = {"[sub]/a.c", "[sub]/b.c", "[sub]/.hidden.c", "[sub]/d/e/c.c", "top.c"};
    for (size_t i = 0; i < GT_COUNT(files); i++)
        gt_test_write(files[i], "");
    ck_assert_str_eq(expand("b.c *.c"), "[sub]/b.c [sub]/a.c");
    ck_assert_str_eq(expand("**/*.c !a.c"), "[sub]/b.c [sub]/d/e/c.c");
    ck_assert_str_eq(expand("!d ** ../t?p.c"), "[sub]/a.c [sub]/b.c top.c");
    ck_assert_str_eq(expand("** !d/*/?.c ![ab].c"), "");
    ck_assert_str_eq(expand("*.cu"), "no file matches '*.cu'");
    ck_assert_str_eq(expand("d"), "'d' is not a file");
}

GT_TEST(two_stars_cross_folders)
{
    ck_assert(gt_glob_matches("tests/**", "tests/a/b.c"));
    ck_assert(gt_glob_matches("**/b.c", "b.c"));
    ck_assert(gt_glob_matches("a/**/c/*.h", "a/c/c/x.h"));
    ck_assert(!gt_glob_matches("*.c", "a/b.c"));
    ck_assert(!gt_glob_matches("tests/**", "tests2/b.c"));
}
