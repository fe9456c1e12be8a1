/* Finds the processes that descend from this one, also those that left their process group. */
#pragma once

#include "base/list.h"

typedef GT_LIST(int) gt_pids;

typedef struct {
    int pid, parent, session;
    int top;       /* its ancestor (or itself) that is our child or a stray */
    bool is_stray; /* an orphan that we could not adopt, so it may be another program's */
    char name[32];
} gt_descendant;
typedef GT_LIST(gt_descendant) gt_descendants;

/* Makes this process a subreaper, which adopts orphaned descendants, if the system allows it. */
void gt_descendants_adopt_orphans(void);
/* All that are running. This looks at every process on the machine. */
gt_descendants gt_descendants_list(gt_arena *arena);
/* A fast path: adds our children that were started after `pid`, which must be recent. Returns false
 * if the caller has to use gt_descendants_list instead. */
bool gt_descendants_children_after(gt_arena *arena, int pid, gt_pids *children);
/* The value that a variable had when `pid` started, or NULL. */
char *gt_descendants_variable(gt_arena *arena, int pid, const char *name);
