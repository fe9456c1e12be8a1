#include "host_access.h"

#include "uninit.h"

/* The bytes that this thread last used rightly, so that a loop over them needs no look-up. */
static _Thread_local struct {
    uintptr_t start;
    size_t size;
    unsigned version;
} allowed;

static bool is_for_host(const gt_sim_region *region)
{
    return !region->is_shared &&
           (region->kind == GT_SIM_MANAGED_MEMORY || region->kind == GT_SIM_PINNED_MEMORY);
}

/* Thrust's algorithms, and the functors that they call, run on the host here. */
static bool is_in_thrust(void)
{
    gt_sim_trace trace;
    gt_sim_trace_host(&trace);
    return gt_sim_trace_passes(&trace, GT_SIM_TRACE_DEPTH, "/thrust/");
}

void gt_sim_host_access(uintptr_t address, size_t size, gt_sim_use use)
{
    size_t offset = address - allowed.start;
    if (allowed.version == gt_sim_arena.version && offset < allowed.size &&
        size <= allowed.size - offset)
        return;
    gt_sim_lock();
    gt_sim_region *region = gt_sim_region_near(address);
    bool is_inside = region && !region->is_freed && gt_sim_region_holds(region, address, size);
    if (is_inside && !is_for_host(region) && !region->is_lent && is_in_thrust()) {
        gt_sim_uninit_mark(region, 0, region->size, true);
        region->is_lent = true;
    }
    if (is_inside && (is_for_host(region) || region->is_lent)) {
        allowed.start = region->start;
        allowed.size = region->size;
        allowed.version = gt_sim_arena.version;
    } else {
        gt_sim_checkers_stray(&(gt_sim_access){address, size, use, NULL, region});
    }
    gt_sim_unlock();
}
