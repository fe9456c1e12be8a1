#include "accept/code.h"
#include "testing/unit.h"

GT_TEST(comments_indentation_and_line_ends_are_no_part_of_the_code)
{
    gt_code code = {.arena = gt_test_arena};
    gt_test_write("a.cu", "\xef\xbb\xbf"
                          "int a;\r\n"
                          "/* two\r\n"
                          "lines */\tx[i]   =  /* c */ f(\"// s\"); // known\r\n"
                          "\r\n"
                          "last");
    ck_assert_str_eq(gt_code_at(&code, "a.cu", 1), "int a;");
    ck_assert_ptr_null(gt_code_at(&code, "a.cu", 2));
    ck_assert_str_eq(gt_code_at(&code, "a.cu", 3), "x[i] = f(\"// s\");");
    ck_assert_str_eq(gt_code_at(&code, "a.cu", 5), "last");
    ck_assert_ptr_null(gt_code_at(&code, "a.cu", 6));
    ck_assert_ptr_null(gt_code_at(&code, "a.cu", 0));
    ck_assert_ptr_null(gt_code_at(&code, "missing.cu", 1));
}
