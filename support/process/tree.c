#include "process/tree.h"

#include "base/text.h"
#include "platform/descendants.h"
#include "platform/spawn.h"

#include <uv.h>

static const gt_process_tree *led_by(const gt_process_tree *all, int pid)
{
    while (all && all->leader != pid)
        all = all->next;
    return all;
}

/* `child` is one of our own children, or a stray. */
static const gt_process_tree *tree_of(gt_arena *arena, const gt_process_tree *all,
                                      const gt_descendant *child)
{
    if (child->is_stray && !all->leader)
        return NULL;
    const gt_process_tree *found = led_by(all, child->session);
    if (found || (!all->next && !child->is_stray))
        return found ? found : all;
    const char *mark = gt_descendants_variable(arena, child->pid, GT_TREE_VARIABLE);
    while (all && !gt_text_equal(all->mark, mark))
        all = all->next;
    return all;
}

static gt_descendants members(gt_arena *arena, const gt_process_tree *all,
                              const gt_process_tree *tree)
{
    gt_descendants everyone = gt_descendants_list(arena), found = {0};
    GT_EACH(const gt_descendant, child, everyone) {
        if (child->pid != child->top || tree_of(arena, all, child) != tree)
            continue;
        GT_EACH(const gt_descendant, process, everyone) {
            if (process->top == child->pid)
                GT_PUSH(arena, &found, *process);
        }
    }
    return found;
}

bool gt_process_tree_is_surely_gone(const gt_process_tree *all, const gt_process_tree *tree)
{
    gt_arena *scratch = gt_arena_open();
    gt_pids children = {0};
    bool gone = gt_descendants_children_after(scratch, tree->leader, &children);
    GT_EACH(const int, pid, children)
        gone &= led_by(all, *pid) != NULL;
    gt_arena_close(scratch);
    return gone;
}

gt_strings gt_process_tree_stop(gt_arena *arena, const gt_process_tree *all,
                                const gt_process_tree *tree, bool force)
{
    gt_descendants found = members(arena, all, tree);
    gt_strings names = {0};
    GT_EACH(const gt_descendant, process, found) {
        gt_spawn_stop(process->pid, force);
        gt_strings_add(arena, &names, process->name);
    }
    return names;
}

bool gt_process_tree_has_members(const gt_process_tree *all, const gt_process_tree *tree)
{
    gt_arena *scratch = gt_arena_open();
    bool any = members(scratch, all, tree).count > 0;
    gt_arena_close(scratch);
    return any;
}

gt_strings gt_process_tree_end(gt_arena *arena, const gt_process_tree *all,
                               const gt_process_tree *tree)
{
    /* A process stuck in a driver may never go, and must not stall the run. */
    enum { MAX_ROUNDS = 50, PAUSE_MS = 4 };
    gt_strings names = gt_process_tree_stop(arena, all, tree, true);
    bool remain = names.count > 0;
    for (int round = 0; remain && round < MAX_ROUNDS; round++) {
        uv_sleep(PAUSE_MS);
        gt_arena *scratch = gt_arena_open();
        remain = gt_process_tree_stop(scratch, all, tree, true).count > 0;
        gt_arena_close(scratch);
    }
    return names;
}
