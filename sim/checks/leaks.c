#include "leaks.h"

#include "findings.h"
#include "regions.h"
#include "runtime/allocations.h"
#include "runtime/pools.h"
#include "runtime/state.h"

#include <stdlib.h>

typedef struct {
    gt_sim_place place;
    size_t bytes, count;
} tally;

static bool is_tensor(const gt_sim_region *region)
{
    gt_sim_allocation found;
    return gt_sim_allocations_find(region->allocated, &found) && gt_sim_is_tensor(&found);
}

static bool is_leaked(const gt_sim_region *region)
{
    return !region->is_freed && region->case_number == gt_sim_arena.case_number &&
           !region->is_shared && region->kind != GT_SIM_PINNED_MEMORY &&
           region->kind < GT_SIM_REGISTERED_MEMORY &&
           !gt_sim_graph_memory_holds(region->allocated) && !is_tensor(region);
}

static void report(const tally *leak)
{
    gt_sim_finding *finding = gt_sim_finding_open(GT_SIM_LEAK, leak->place, (gt_sim_place){0});
    if (!finding)
        return;
    gt_sim_finding_say(finding,
                       "%zu bytes of device memory from %zu allocation%s here were never freed",
                       leak->bytes, leak->count, leak->count == 1 ? "" : "s");
    gt_sim_finding_close(finding, "free it on every path, also before the pointer is overwritten");
}

void gt_sim_leaks_report(void)
{
    /* A program has no way to free anything once a kernel has faulted, or we have ended it. */
    if (gt_sim_check_level(GT_SIM_LEAK) == GT_SIM_OFF || gt_sim_sticky_error() ||
        gt_sim_has_ended_process())
        return;
    tally *leaks = NULL;
    size_t count = 0;
    gt_sim_lock();
    for (const gt_sim_region *region = gt_sim_arena.live; region; region = region->next) {
        if (!is_leaked(region))
            continue;
        gt_sim_place place = gt_sim_trace_place(&region->allocated_by, NULL);
        size_t i = 0;
        while (i < count &&
               (leaks[i].place.file != place.file || leaks[i].place.line != place.line))
            i++;
        if (i == count) {
            leaks = gt_sim_realloc(leaks, ++count * sizeof *leaks);
            leaks[i] = (tally){place, 0, 0};
        }
        leaks[i].bytes += region->allocated_size;
        leaks[i].count++;
    }
    gt_sim_unlock();
    while (count)
        report(&leaks[--count]);
    free(leaks);
}
