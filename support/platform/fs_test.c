#include "platform/fs.h"
#include "platform/output.h"
#include "testing/unit.h"

#include <string.h>

static const char *names_in(const char *dir)
{
    return gt_strings_join(gt_test_arena, gt_fs_list(gt_test_arena, dir), "|");
}

GT_TEST(names_are_utf8_and_contents_are_bytes)
{
    gt_test_write("漢 字/😀.txt", "a\r\nb\n\032c");
    ck_assert_str_eq(names_in("漢 字"), "😀.txt");
    ck_assert_str_eq(gt_test_read("漢 字/😀.txt"), "a\r\nb\n\032c");
    GT_ASSERT_CONTAINS(gt_fs_real_path(gt_test_arena, "漢 字/😀.txt"), "/漢 字/😀.txt");
    gt_mapping file;
    ck_assert(gt_fs_map("漢 字/😀.txt", &file));
    ck_assert_uint_eq(file.size, 7);
    gt_fs_unmap(file);
    gt_fs_remove_tree("漢 字");
    ck_assert_str_eq(names_in("."), "");
}

static void write_text(FILE *out, const void *text)
{
    fputs(text, out);
}

GT_TEST(a_file_is_replaced_whole)
{
    gt_error err = {0};
    gt_test_write("old/b", "2");
    ck_assert(gt_output_replace("old/b", write_text, "3\n", &err));
    ck_assert(gt_output_replace("old/b", write_text, "3\n", &err));
    ck_assert_str_eq(names_in("."), "old");
    ck_assert_str_eq(names_in("old"), "b");
    ck_assert_str_eq(gt_test_read("old/b"), "3\n");
}

GT_TEST(errors_name_the_path_and_the_reason)
{
    gt_error err = {0};
    gt_test_write("dir/file", "");
    ck_assert(!gt_fs_create("dir/file", "", &err));
    ck_assert_str_eq(err.message, "cannot write 'dir/file': File exists");
    gt_error_clear(&err);
    ck_assert(!gt_fs_write("dir", "", 0, &err));
    ck_assert_str_eq(err.message, "cannot write 'dir': Is a directory");
    gt_error_clear(&err);
}

GT_TEST(a_lock_is_taken_once)
{
    gt_error err = {0};
    ck_assert_int_eq(gt_fs_try_lock("lock", &err), GT_LOCK_TAKEN);
    ck_assert_int_eq(gt_fs_try_lock("lock", &err), GT_LOCK_BUSY);
}
