/* CTest's listing, and the regular expressions and variables in it. */
#include "plan/ctest.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_ctests tests = {0};
    gt_strings env = {0};
    gt_error err = {0};
    gt_ctest_read(arena, text, &tests, &err);
    GT_EACH(gt_ctest *, test, tests)
        gt_ctest_add_variables(arena, *test, &env);
    gt_ctest_add_variables(arena, &(gt_ctest){.env_changes = gt_strings_split(arena, text, "\n")},
                           &env);
    gt_ctest_pattern(arena, text);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
