#include "process/tree.h"

#include "base/text.h"
#include "platform/descendants.h"
#include "platform/spawn.h"

#include <uv.h>

static const gt_family *led_by(const gt_family *all, int pid)
{
    while (all && all->leader != pid)
        all = all->next;
    return all;
}

/* `child` is one of our own children, or a stray. */
static const gt_family *family_of(gt_arena *arena, const gt_family *all, const gt_descendant *child)
{
    if (child->is_stray && !all->leader)
        return NULL;
    const gt_family *found = led_by(all, child->session);
    if (found || (!all->next && !child->is_stray))
        return found ? found : all;
    const char *mark = gt_lineage_variable(arena, child->pid, GT_FAMILY_VARIABLE);
    while (all && !gt_text_equal(all->mark, mark))
        all = all->next;
    return all;
}

static gt_descendants members(gt_arena *arena, const gt_family *all, const gt_family *family)
{
    gt_descendants everyone = gt_lineage_descendants(arena), found = {0};
    GT_EACH(const gt_descendant, child, everyone) {
        if (child->pid != child->top || family_of(arena, all, child) != family)
            continue;
        GT_EACH(const gt_descendant, process, everyone) {
            if (process->top == child->pid)
                GT_PUSH(arena, &found, *process);
        }
    }
    return found;
}

bool gt_family_is_surely_gone(const gt_family *all, const gt_family *family)
{
    gt_arena *scratch = gt_arena_open();
    gt_pids children = {0};
    bool gone = gt_lineage_children_after(scratch, family->leader, &children);
    GT_EACH(const int, pid, children)
        gone &= led_by(all, *pid) != NULL;
    gt_arena_close(scratch);
    return gone;
}

gt_strings gt_family_stop(gt_arena *arena, const gt_family *all, const gt_family *family,
                          bool force)
{
    gt_descendants found = members(arena, all, family);
    gt_strings names = {0};
    GT_EACH(const gt_descendant, process, found) {
        gt_spawn_stop(process->pid, force);
        gt_strings_add(arena, &names, process->name);
    }
    return names;
}

bool gt_family_has_members(const gt_family *all, const gt_family *family)
{
    gt_arena *scratch = gt_arena_open();
    bool any = members(scratch, all, family).count > 0;
    gt_arena_close(scratch);
    return any;
}

gt_strings gt_family_end(gt_arena *arena, const gt_family *all, const gt_family *family)
{
    /* A process stuck in a driver may never go, and must not stall the run. */
    enum { MOST_ROUNDS = 50, PAUSE_MS = 4 };
    gt_strings names = gt_family_stop(arena, all, family, true);
    bool remain = names.count > 0;
    for (int round = 0; remain && round < MOST_ROUNDS; round++) {
        uv_sleep(PAUSE_MS);
        gt_arena *scratch = gt_arena_open();
        remain = gt_family_stop(scratch, all, family, true).count > 0;
        gt_arena_close(scratch);
    }
    return names;
}
