#include "origins.h"

#include "core/lock.h"
#include "core/report.h"

#include <search.h>
#include <string.h>

struct gt_sim_origin {
    gt_sim_trace trace;
};

static int compare(const void *left, const void *right)
{
    const gt_sim_trace *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return memcmp(a->pcs, b->pcs, a->depth * sizeof *a->pcs);
}

const gt_sim_origin *gt_sim_origin_take(void)
{
    static void *tree;
    gt_sim_origin here;
    gt_sim_trace_host(&here.trace);
    gt_sim_lock();
    gt_sim_origin **found = tfind(&here, &tree, compare);
    if (!found)
        found = tsearch(gt_sim_duplicate(&here, sizeof here), &tree, compare);
    if (!found)
        gt_sim_fatal("out of memory");
    const gt_sim_origin *origin = *found;
    gt_sim_unlock();
    return origin;
}

gt_sim_place gt_sim_origin_place(const gt_sim_origin *origin)
{
    return origin ? gt_sim_trace_place(&origin->trace, NULL) : (gt_sim_place){0};
}
