/* global-oob and shared-oob: an access that misses every allocation. */
#include "checker.h"
#include "core/host.h"
#include "shared.h"

#include <stdio.h>

/* An address below this is a null pointer's. It faults, which the engine reports. */
enum { NULL_REACH = 1 << 16 };

static const char *hint_for(const gt_sim_region *region)
{
    if (region && gt_sim_shared_is_dynamic(region))
        return "the third value in <<<...>>> is in bytes, and must cover every index";
    if (region && region->is_shared)
        return "size the array for the largest index, with any halo, or guard the access";
    return "guard the index, as in 'if (i < n)', and check that the allocation's size is in bytes";
}

static void describe(gt_sim_finding *finding, const gt_sim_access *access)
{
    const gt_sim_region *region = access->region;
    gt_sim_name what = gt_sim_access_name(access->size, access->use);
    if (!region) {
        gt_sim_finding_say(finding, "%s at an address that is near no allocation", what.text);
        return;
    }
    long long offset = (long long)(access->address - region->start);
    long long beyond = offset - (long long)region->size;
    char how_far[64];
    if (offset < 0)
        snprintf(how_far, sizeof how_far, "%lld bytes before its start", -offset);
    else if (beyond > 0)
        snprintf(how_far, sizeof how_far, "%lld bytes past its end", beyond);
    else
        snprintf(how_far, sizeof how_far, beyond ? "across its end" : "just past its end");
    gt_sim_finding_say(finding, "%s at offset %lld of %s, %s", what.text, offset,
                       gt_sim_region_name(region).text, how_far);
}

static bool see_stray(const gt_sim_access *access)
{
    const gt_sim_region *region = access->region;
    if (region ? gt_sim_region_holds(region, access->address, access->size)
               : !gt_sim_arena_holds(access->address) &&
                     gt_sim_host_memory_at(access->address).kind != GT_SIM_UNMAPPED)
        return false;
    if (access->address < NULL_REACH)
        return true;
    gt_sim_finding *finding = gt_sim_finding_open_at(
        region && region->is_shared ? GT_SIM_SHARED_OOB : GT_SIM_GLOBAL_OOB, access);
    if (finding) {
        describe(finding, access);
        gt_sim_finding_add_context(finding, access);
        gt_sim_finding_close(finding, hint_for(region));
    }
    return true;
}

const gt_sim_checker gt_sim_bounds_checker = {.stray = see_stray};
