#include "collectives.h"

#include "attempt.h"
#include "describe.h"

/* Within one call, the code that loads first runs before the code that stores. */
static bool is_later_call(const gt_sim_site_state *store, const gt_sim_site_state *load)
{
    return store->collective->line != load->collective->line ||
           store->collective->column != load->collective->column ||
           store->first_copy < load->first_copy;
}

void gt_sim_collectives_see_reuse(const gt_sim_access *access, uint64_t record, uint64_t earlier,
                                  const gt_sim_region *region)
{
    gt_sim_site_state *store = gt_sim_record_site(record), *load = gt_sim_record_site(earlier);
    if (!load || !load->collective || !is_later_call(store, load) ||
        !gt_sim_may_report(GT_SIM_SHARED_RACE))
        return;
    gt_sim_finding *finding = gt_sim_finding_open(
        GT_SIM_SHARED_RACE, gt_sim_site_state_place(store), gt_sim_site_state_place(load));
    if (!finding)
        return;
    gt_sim_finding_say(finding,
                       "this collective reuses temporary storage, in %s, with no barrier since its "
                       "last use",
                       gt_sim_region_name(region).text);
    gt_sim_finding_add_lane(finding, &access->by, gt_sim_record_rank(record) % GT_SIM_WARP_SIZE);
    gt_sim_finding_point(finding, "last used", gt_sim_site_state_place(load));
    gt_sim_finding_add_origin(finding, region);
    gt_sim_finding_close(finding,
                         "CUB requires __syncthreads() before a TempStorage is used again");
}
