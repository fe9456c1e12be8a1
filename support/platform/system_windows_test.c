#include "base/path.h"
#include "platform/system.h"
#include "testing/unit.h"

GT_TEST(a_program_is_found_by_the_extensions_of_pathext)
{
    gt_test_write("a;b/tool", "");
    gt_test_write("a;b/tool.bat", "");
    gt_test_write("c/tool.exe", "");
    gt_test_write("here.exe", "");
    gt_system_setenv("PATHEXT", ".EXE;.BAT");
    GT_ASSERT_CONTAINS(gt_system_find_program(gt_test_arena, "tool", "\"a;b\";c"), "/a;b/tool.bat");
    GT_ASSERT_CONTAINS(gt_system_find_program(gt_test_arena, "tool", ";c;\"a;b\""), "/c/tool.exe");
    GT_ASSERT_CONTAINS(gt_system_find_program(gt_test_arena, "c\\tool", ""), "/c/tool.exe");
    ck_assert_ptr_null(gt_system_find_program(gt_test_arena, "here", "c"));
    ck_assert_str_eq(gt_system_program_name(gt_test_arena, "C:\\bin\\CL.EXE"), "cl");
}

GT_TEST(paths_have_drives_and_either_slash)
{
    ck_assert_str_eq(gt_path_join(gt_test_arena, "C:\\a\\b", "..\\c"), "C:/a/c");
    ck_assert_str_eq(gt_path_join(gt_test_arena, "C:/a", "D:\\b"), "D:/b");
    ck_assert_str_eq(gt_path_join(gt_test_arena, "C:/a", "../../.."), "C:/");
    ck_assert_str_eq(gt_path_join(gt_test_arena, "\\\\host\\share\\a", "../../b"),
                     "//host/share/b");
    ck_assert_str_eq(gt_path_inside("C:/Work", "C:/work/a.c"), "a.c");
    ck_assert_str_eq(gt_path_relative(gt_test_arena, "C:/a/b", "C:/a/c"), "../c");
    ck_assert_str_eq(gt_path_relative(gt_test_arena, "C:/a", "D:/a"), "D:/a");
}
