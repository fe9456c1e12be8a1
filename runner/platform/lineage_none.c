#include "platform/lineage.h"

void gt_lineage_adopt_orphans(void) {}

void gt_lineage_children(gt_arena *arena, int pid, gt_pids *children)
{
    (void)arena, (void)pid, (void)children;
}

gt_lineage_info gt_lineage_inspect(int pid)
{
    (void)pid;
    return (gt_lineage_info){0};
}

char *gt_lineage_variable(gt_arena *arena, int pid, const char *name)
{
    (void)arena, (void)pid, (void)name;
    return NULL;
}
