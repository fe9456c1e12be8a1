/* use-after-free. */
#include "checker.h"

static bool see_stray(const gt_sim_access *access)
{
    const gt_sim_region *region = access->region;
    if (!region || !region->is_freed)
        return false;
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_USE_AFTER_FREE, access);
    if (finding) {
        gt_sim_finding_say(finding, "%s at offset %lld of %s that has been freed",
                           gt_sim_access_name(access->size, access->use).text,
                           (long long)(access->address - region->start),
                           gt_sim_region_name(region).text);
        gt_sim_finding_add_context(finding, access);
        gt_sim_finding_close(finding, "free it after its last use, and look for a copy of the "
                                      "pointer that outlives it");
    }
    return true;
}

const gt_sim_checker gt_sim_freed_checker = {.stray = see_stray};
