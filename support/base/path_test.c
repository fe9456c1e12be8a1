#include "base/path.h"
#include "testing/unit.h"

GT_TEST(joining_folds_dots)
{
    ck_assert_str_eq(gt_path_join(gt_test_arena, "a/b", "../c/./d"), "a/c/d");
    ck_assert_str_eq(gt_path_join(gt_test_arena, ".", "../../x"), "../../x");
    ck_assert_str_eq(gt_path_join(gt_test_arena, "a", "/../x//y/"), "/x/y");
    ck_assert_str_eq(gt_path_join(gt_test_arena, "a", ".."), ".");
}

GT_TEST(inside_needs_a_whole_folder_name)
{
    ck_assert_str_eq(gt_path_inside("/a/b", "/a/b/c"), "c");
    ck_assert_str_eq(gt_path_inside("/", "/a"), "a");
    ck_assert_ptr_null(gt_path_inside("/a/b", "/a/bc"));
}

GT_TEST(the_relative_way_leads_back)
{
    const char *pieces[] = {"/a", "/b", "/ab", NULL};
    for (int i = 0; i < 500; i++) {
        const char *dir = gt_path_join(gt_test_arena, "/", gt_test_random_text(pieces, 4));
        const char *path = gt_path_join(gt_test_arena, "/", gt_test_random_text(pieces, 4));
        ck_assert_str_eq(
            gt_path_join(gt_test_arena, dir, gt_path_relative(gt_test_arena, dir, path)), path);
    }
}

GT_TEST(safe_names_stay_apart)
{
    ck_assert_str_eq(gt_path_safe_name(gt_test_arena, "vec_add-2.0"), "vec_add-2.0");
    ck_assert_str_ne(gt_path_safe_name(gt_test_arena, "a b"),
                     gt_path_safe_name(gt_test_arena, "a/b"));
    ck_assert_int_eq(gt_path_safe_name(gt_test_arena, "..")[0], '_');
}
