#include "parts.h"

#include "core/report.h"

#include <search.h>
#include <stdlib.h>

static void *tree;

/* Ranges that overlap are equal. */
static int compare(const void *left, const void *right)
{
    const gt_sim_part *a = left, *b = right;
    return a->end <= b->first ? -1 : b->end <= a->first;
}

gt_sim_part *gt_sim_part_find(uintptr_t start, size_t size)
{
    gt_sim_part key;
    key.first = start;
    key.end = start + size;
    gt_sim_part **found = size ? tfind(&key, &tree, compare) : NULL;
    return found ? *found : NULL;
}

static gt_sim_part *insert(const gt_sim_part *like, uintptr_t first, uintptr_t end)
{
    gt_sim_part *added = gt_sim_duplicate(like, sizeof *like);
    added->first = first;
    added->end = end;
    if (!tsearch(added, &tree, compare))
        gt_sim_fatal("out of memory");
    return added;
}

void gt_sim_parts_remove(uintptr_t start, size_t size)
{
    for (gt_sim_part *old; (old = gt_sim_part_find(start, size)); free(old)) {
        tdelete(old, &tree, compare);
        if (old->first < start)
            insert(old, old->first, start);
        if (old->end > start + size)
            insert(old, start + size, old->end);
    }
}

gt_sim_part *gt_sim_part_add(uintptr_t start, size_t size, gt_sim_part_state state)
{
    gt_sim_parts_remove(start, size);
    return insert(&(gt_sim_part){.state = state, .start = start, .size = size}, start,
                  start + size);
}
