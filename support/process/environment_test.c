#include "platform/system.h"
#include "process/environment.h"
#include "testing/unit.h"

GT_TEST(the_last_change_to_a_variable_wins)
{
    gt_system_setenv("KEPT", "1");
    gt_system_setenv("GONE", "1");
    gt_strings changes = {0};
    GT_STRINGS_ADD(gt_test_arena, &changes, "A=1", "GONE", "A=2", "KEP=3");
    gt_strings all = gt_env_apply(gt_test_arena, changes);
    ck_assert(gt_strings_contain(all, "A=2") && gt_strings_contain(all, "KEPT=1"));
    ck_assert(!gt_strings_contain(all, "A=1") && !gt_strings_contain(all, "GONE=1"));
    ck_assert_str_eq(gt_env_expand(gt_test_arena, changes, "$A $KEPT $GONE"), "2 1 $GONE");
}
