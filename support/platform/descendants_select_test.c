#include "platform/descendants_select.h"
#include "testing/unit.h"

#include <string.h>

GT_TEST(descendants_know_the_child_or_stray_that_they_come_from)
{
    gt_descendant all[] = {
        {.pid = 13, .parent = 12}, {.pid = 12, .parent = 11}, {.pid = 11, .parent = 10},
        {.pid = 10, .parent = 1},  {.pid = 20, .parent = 1},  {.pid = 21, .parent = 20},
        {.pid = 31, .parent = 30}, {30, 1, .is_stray = true},
    };
    gt_descendants found = gt_descendants_select(
        gt_test_arena, (gt_descendants){all, GT_COUNT(all), GT_COUNT(all)}, 10);
    const char *pairs = "";
    GT_EACH(const gt_descendant, process, found)
        pairs = gt_format(gt_test_arena, "%s%d:%d ", pairs, process->pid, process->top);
    ck_assert_str_eq(pairs, "11:11 30:30 12:11 31:30 13:11 ");
}

GT_TEST(an_argument_is_not_taken_for_a_variable)
{
    static const char rest[] = "/bin/x\0\0\0x\0MARK=argument\0\0MARKER=1\0MARK=right";
    const int arguments = 3;
    char bytes[sizeof arguments + sizeof rest];
    memcpy(bytes, &arguments, sizeof arguments);
    memcpy(bytes + sizeof arguments, rest, sizeof rest);
    ck_assert_str_eq(gt_descendants_procargs_variable(gt_test_arena, bytes, sizeof bytes, "MARK"),
                     "right");
    for (size_t size = 0; size < sizeof bytes - strlen("=right"); size++) {
        const char *cut = memcpy(gt_arena_alloc(gt_test_arena, size), bytes, size);
        ck_assert_ptr_null(gt_descendants_procargs_variable(gt_test_arena, cut, size, "MARK"));
    }
}
