/* uninit-read: a value that nothing has set has an effect. */
#pragma once

#include "regions.h"
#include "sites.h"

static inline bool gt_sim_site_needs_value(const gt_sim_site *site)
{
    return site->kind != GT_SIM_STORE && !(site->flags & GT_SIM_SITE_OVERWRITES);
}

/* In a speculative attempt, the site reads unwritten bytes of a shared variable that has claims. */
void gt_sim_uninit_suspect(const gt_sim_site_state *site, const gt_sim_region *region);

/* Those of `lanes` that load any unwritten byte of the region. An atomic uses what it loads, so
 * that is reported here. */
uint32_t gt_sim_uninit_check(const gt_sim_access *access, uint32_t lanes, gt_sim_region *region,
                             const gt_sim_site_state *site);
/* Makes findings of this launch minor, for an engine that cannot tell a copy from a use. */
void gt_sim_uninit_downgrade(const char *reason);
void gt_sim_uninit_end_launch(void);
