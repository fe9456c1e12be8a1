/* Finds the processes that descend from this one, also those that left their process group. */
#pragma once

#include "base/list.h"

typedef GT_LIST(int) gt_pids;

typedef struct {
    int pid, parent, session;
    int top;       /* the child of ours or the stray that it descends from, or is */
    bool is_stray; /* an orphan that we could not adopt, so it may be another program's */
    char name[32];
} gt_descendant;
typedef GT_LIST(gt_descendant) gt_descendants;

/* Makes this process the parent of any descendant whose own parent ends, if the system can. */
void gt_lineage_adopt_orphans(void);
/* All that are running. This looks at every process on the machine. */
gt_descendants gt_lineage_descendants(gt_arena *arena);
/* Adds our children that were started after `pid`, itself started a moment ago. Returns false if
 * that cannot be told much faster than by gt_lineage_descendants. */
bool gt_lineage_children_after(gt_arena *arena, int pid, gt_pids *children);
/* The value that a variable had when `pid` started, or NULL. */
char *gt_lineage_variable(gt_arena *arena, int pid, const char *name);
