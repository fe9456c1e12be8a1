#include "origins.h"

#include "core/lock.h"
#include "core/report.h"

#include <search.h>
#include <string.h>

/* Unoptimised Thrust puts some forty calls between the program and a launch. */
enum { MAX_DEPTH = 64 };

struct gt_sim_origin {
    const gt_sim_script_line *script;
    size_t depth;
    uintptr_t pcs[MAX_DEPTH];
};

static int compare(const void *left, const void *right)
{
    const gt_sim_origin *a = left, *b = right;
    if (a->script != b->script)
        return (uintptr_t)a->script < (uintptr_t)b->script ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return memcmp(a->pcs, b->pcs, a->depth * sizeof *a->pcs);
}

const gt_sim_origin *gt_sim_origin_take(void)
{
    static void *tree;
    gt_sim_origin here;
    gt_sim_script_caller script = gt_sim_script_current();
    here.script = script.line;
    here.depth = script.is_direct ? 0 : gt_sim_debug_calls(here.pcs, MAX_DEPTH);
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
    gt_sim_place place = {0};
    for (size_t i = 0; origin && !place.file && i < origin->depth; i++)
        place = gt_sim_trace_place(&(gt_sim_trace){1, .pcs = {origin->pcs[i]}}, NULL);
    return place.file ? place : gt_sim_script_place(gt_sim_origin_script(origin));
}

const gt_sim_script_line *gt_sim_origin_script(const gt_sim_origin *origin)
{
    return origin ? origin->script : NULL;
}
