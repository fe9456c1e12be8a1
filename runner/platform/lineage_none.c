#include "platform/lineage.h"

void gt_lineage_adopt_orphans(void) {}

gt_descendants gt_lineage_descendants(gt_arena *arena)
{
    (void)arena;
    return (gt_descendants){0};
}

bool gt_lineage_children_after(gt_arena *arena, int pid, gt_pids *children)
{
    (void)arena, (void)pid, (void)children;
    return true;
}

char *gt_lineage_variable(gt_arena *arena, int pid, const char *name)
{
    (void)arena, (void)pid, (void)name;
    return NULL;
}
