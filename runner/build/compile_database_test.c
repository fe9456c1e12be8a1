#include "build/compile_database.h"
#include "testing/unit.h"

#include <stdio.h>
#include <string.h>

static const char *after_compiling(const char *source, const char *flag)
{
    gt_compilation one = {source, "a.o", {&flag, 1, 1}};
    gt_error err = {0};
    gt_test_write(source, "");
    ck_assert(
        gt_compile_database_update(gt_test_arena, "out", (gt_compilations){&one, 1, 1}, &err));
    return gt_test_read("out/compile_commands.json");
}

GT_TEST(a_partial_run_keeps_the_commands_of_other_sources)
{
    gt_test_write("out/compile_commands.json", "[{\"file\": ");
    after_compiling("a.c", "-DOLD");
    GT_ASSERT_CONTAINS(after_compiling("b.c", "-DB"), "-DOLD");
    const char *text = after_compiling("a.c", "-DNEW=\"x\"");
    GT_ASSERT_CONTAINS(text, "\"-DNEW=\\\"x\\\"\"");
    GT_ASSERT_CONTAINS(text, "-DB");
    ck_assert_ptr_null(strstr(text, "-DOLD"));
    remove("b.c");
    ck_assert_ptr_null(strstr(after_compiling("a.c", "-DNEW"), "b.c"));
}

GT_TEST(a_command_that_json_cannot_hold_is_left_out)
{
    ck_assert_str_eq(after_compiling("a.c", "-D\xff"), "[]");
}
