#include "base/path.h"
#include "build/copy.h"
#include "platform/fs.h"
#include "testing/unit.h"

static const char *absolute(const char *path)
{
    return gt_path_join(gt_test_arena, gt_fs_real_path(gt_test_arena, "."), path);
}

static void update(void)
{
    gt_error err = {0};
    ck_assert(gt_copy_update(absolute("root"), absolute("copy"), absolute("manifest"), &err));
}

GT_TEST(what_is_built_outlasts_a_changed_source_but_not_the_manifest)
{
    gt_test_write("root/a.c", "1");
    gt_test_write("root/data/x.txt", "1");
    update();
    gt_test_write("copy/a.o", "built");
    gt_test_write("root/a.c", "22");
    gt_fs_remove_tree("root/data");
    update();
    ck_assert_str_eq(gt_test_read("copy/a.c"), "22");
    ck_assert(gt_fs_is_file("copy/a.o") && !gt_fs_is_dir("copy/data"));
    remove("manifest");
    update();
    ck_assert(!gt_fs_is_file("copy/a.o") && gt_fs_is_file("copy/a.c"));
}

GT_TEST(a_file_may_become_a_folder)
{
    gt_test_write("root/a", "file");
    update();
    gt_fs_remove_tree("root/a");
    gt_test_write("root/a/b", "inside");
    update();
    ck_assert_str_eq(gt_test_read("copy/a/b"), "inside");
}
