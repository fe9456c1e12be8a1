/* Wine makes no links. */
#include "base/path.h"
#include "build/copy.h"
#include "platform/fs.h"
#include "testing/unit.h"

static const char *absolute(const char *path)
{
    return gt_path_join(gt_test_arena, gt_fs_real_path(gt_test_arena, "."), path);
}

GT_TEST(nothing_in_the_copy_leads_back_into_the_project)
{
    gt_error err = {0};
    gt_test_write("root/out/keep", "");
    gt_test_write("root/build/CMakeCache.txt", "");
    gt_test_write("root/.git/HEAD", "");
    gt_test_write("outside", "data");
    ck_assert(gt_fs_link(absolute("root/out"), "root/link", &err));
    ck_assert(gt_fs_link("../outside", "root/data", &err));
    ck_assert(gt_copy_update(absolute("root"), absolute("copy"), absolute("manifest"), &err));
    gt_test_write("copy/link/made", "");
    ck_assert(gt_fs_is_file("copy/out/made") && !gt_fs_is_file("root/out/made"));
    ck_assert_str_eq(gt_test_read("copy/data"), "data");
    ck_assert(!gt_fs_is_dir("copy/build") && !gt_fs_is_dir("copy/.git"));
}
