/* With a table of processes in place of the system's. */
#include "platform/descendants.h"
#include "process/tree.h"
#include "testing/unit.h"

static gt_descendant process;
static const char *its_mark;

gt_descendants gt_descendants_list(gt_arena *arena)
{
    gt_descendants all = {0};
    GT_PUSH(arena, &all, process);
    return all;
}

bool gt_descendants_children_after(gt_arena *arena, int pid, gt_pids *children)
{
    (void)arena, (void)pid, (void)children;
    return false;
}

char *gt_descendants_variable(gt_arena *arena, int pid, const char *name)
{
    (void)pid, (void)name;
    return gt_arena_strdup(arena, its_mark);
}

static bool belongs(const gt_process_tree *tree, bool is_stray, int session, const char *mark)
{
    process = (gt_descendant){.pid = 50, .session = session, .top = 50, .is_stray = is_stray};
    its_mark = mark;
    return gt_process_tree_has_members(tree, tree);
}

GT_TEST(the_last_tree_takes_any_child_but_only_a_stray_that_is_its_own)
{
    const gt_process_tree tree = {.leader = 7, .mark = "1.1"}, leaderless = {0};
    ck_assert(belongs(&tree, false, 50, NULL));
    ck_assert(belongs(&tree, true, 7, NULL));
    ck_assert(belongs(&tree, true, 50, "1.1"));
    ck_assert(!belongs(&tree, true, 50, NULL));
    ck_assert(!belongs(&tree, true, 50, "2.1"));
    ck_assert(belongs(&leaderless, false, 50, NULL));
    ck_assert(!belongs(&leaderless, true, 0, ""));
}
