/* Finds the processes that descend from this one, also those that left their process group. Where
 * the system cannot tell, no process has children. */
#pragma once

#include "base/list.h"

typedef GT_LIST(int) gt_pids;

typedef struct {
    bool running; /* false for one that is gone or only waits to be reaped */
    int parent, session;
    char name[32];
} gt_lineage_info;

/* Makes this process the parent of any descendant whose own parent ends. */
void gt_lineage_adopt_orphans(void);
/* Adds the children of `pid`. */
void gt_lineage_children(gt_arena *arena, int pid, gt_pids *children);
gt_lineage_info gt_lineage_inspect(int pid);
/* The value that a variable had when `pid` started, or NULL. */
char *gt_lineage_variable(gt_arena *arena, int pid, const char *name);
