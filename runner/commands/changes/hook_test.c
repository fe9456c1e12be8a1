#include "changes/hook.h"
#include "platform/fs.h"
#include "testing/unit.h"

#include <string.h>

#define HOOK "hooks/pre-commit"

static const gt_hook first = {"hooks", "gputest.yaml", "/opt/my tools"};
static const gt_hook second = {"hooks", "it's/gputest.yaml", "/opt/my tools"};
static gt_error err;

static void write_hook(const char *text)
{
    gt_test_write(HOOK, text);
    ck_assert(gt_fs_make_program(HOOK, &err));
}

GT_TEST(any_earlier_hook_comes_back_as_it_was)
{
    static const char *const scripts[] = {"#!/bin/sh\nexit 0",
                                          "#!/usr/bin/env python3\nprint('$0')\n",
                                          "#!/usr/bin/env sh\n. \"${0%/*}/h\"", "", "echo $0"};
    for (size_t i = 0; i < GT_COUNT(scripts); i++) {
        write_hook(scripts[i]);
        ck_assert(gt_hook_install(gt_test_arena, first, &err));
        ck_assert(gt_hook_install(gt_test_arena, second, &err));
        GT_ASSERT_CONTAINS(gt_hook_install(gt_test_arena, first, &err), "already");
        ck_assert(gt_hook_uninstall(gt_test_arena, first, &err));
        GT_ASSERT_CONTAINS(gt_test_read(HOOK), "s/gputest.yaml' || exit");
        ck_assert(gt_hook_uninstall(gt_test_arena, second, &err));
        ck_assert_str_eq(gt_test_read(HOOK), scripts[i]);
        ck_assert_uint_eq(gt_fs_list(gt_test_arena, "hooks").count, 1);
        ck_assert(gt_fs_is_script(HOOK));
    }
}

GT_TEST(lines_that_the_user_added_stay)
{
    ck_assert(gt_hook_install(gt_test_arena, first, &err));
    write_hook(gt_format(gt_test_arena, "%smake lint\n", gt_test_read(HOOK)));
    ck_assert(gt_hook_uninstall(gt_test_arena, first, &err));
    GT_ASSERT_CONTAINS(gt_test_read(HOOK), "\nmake lint\n");
    ck_assert_ptr_null(strstr(gt_test_read(HOOK), "--staged"));
}

GT_TEST(a_kept_hook_is_never_overwritten)
{
    write_hook("one");
    ck_assert(gt_hook_install(gt_test_arena, first, &err));
    write_hook("two");
    ck_assert_ptr_null(gt_hook_install(gt_test_arena, first, &err));
    GT_ASSERT_CONTAINS(err.message, "is taken");
    GT_ASSERT_CONTAINS(gt_hook_uninstall(gt_test_arena, first, &err), "No hook");
    ck_assert_str_eq(gt_test_read(HOOK), "two");
    ck_assert_str_eq(gt_test_read(HOOK ".before-gputest"), "one");
    gt_error_clear(&err);
}
