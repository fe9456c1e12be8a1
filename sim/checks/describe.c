#include "checker.h"
#include "shared.h"

#include <stdio.h>

gt_sim_name gt_sim_access_name(size_t size, gt_sim_use use)
{
    static const char *const uses[] = {"read", "write", "atomic update", "atomic write"};
    gt_sim_name name;
    snprintf(name.text, sizeof name.text, "%zu-byte %s", size, uses[use]);
    return name;
}

static const char *kind_of(const gt_sim_region *region)
{
    static const char *const kinds[] = {
        [GT_SIM_DEVICE_MEMORY] = "device allocation",
        [GT_SIM_MANAGED_MEMORY] = "managed allocation",
        [GT_SIM_PINNED_MEMORY] = "pinned allocation",
        [GT_SIM_ARRAY_MEMORY] = "CUDA array",
        [GT_SIM_HEAP_MEMORY] = "block of the device heap",
        [GT_SIM_REGISTERED_MEMORY] = "registered host buffer",
        [GT_SIM_DEVICE_VARIABLE] = "__device__ or __constant__ variable",
        [GT_SIM_MANAGED_VARIABLE] = "__managed__ variable",
    };
    return region->is_shared ? "__shared__ variable" : kinds[region->kind];
}

gt_sim_name gt_sim_region_name(const gt_sim_region *region)
{
    gt_sim_name name;
    if (gt_sim_shared_is_dynamic(region))
        snprintf(name.text, sizeof name.text, "the launch's %zu bytes of dynamic shared memory",
                 region->size);
    else
        snprintf(name.text, sizeof name.text, "a %s of %zu bytes", kind_of(region), region->size);
    return name;
}

gt_sim_place gt_sim_access_place(const gt_sim_access *access)
{
    if (access->site)
        return gt_sim_site_place(access->site);
    gt_sim_trace trace;
    gt_sim_trace_host(&trace);
    return gt_sim_trace_place(&trace, NULL);
}

gt_sim_finding *gt_sim_finding_open_at(gt_sim_check check, const gt_sim_access *access)
{
    return gt_sim_check_level(check) == GT_SIM_OFF
               ? NULL
               : gt_sim_finding_open(check, gt_sim_access_place(access), (gt_sim_place){0});
}

void gt_sim_finding_add_origin(gt_sim_finding *finding, const gt_sim_region *region)
{
    bool is_declared = region->is_shared || region->kind >= GT_SIM_DEVICE_VARIABLE;
    gt_sim_finding_point(finding, is_declared ? "declared" : "allocated",
                         gt_sim_trace_place(&region->made, NULL));
    if (region->is_freed)
        gt_sim_finding_point(finding, "freed", gt_sim_trace_place(&region->freed, NULL));
}

void gt_sim_finding_add_context(gt_sim_finding *finding, const gt_sim_access *access)
{
    if (access->site)
        gt_sim_finding_name_thread(finding, gt_sim_now.thread->rank);
    else
        gt_sim_finding_say(finding, "in host code");
    if (access->region)
        gt_sim_finding_add_origin(finding, access->region);
}
