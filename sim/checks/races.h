/* Finds the earlier accesses that an access conflicts with, and records it for later ones. */
#pragma once

#include "shadow.h"

/* The low bits of a site's records. */
uint64_t gt_sim_races_tag(const gt_sim_site_state *state, const gt_sim_access *access);

/* For lanes whose bytes lie in the shadow's region. Their offsets in it, and the access's size, are
 * multiples of 1 << `shift`. */
void gt_sim_races_check(const gt_sim_access *access, uint32_t lanes, gt_sim_shadow *shadow,
                        uint64_t tag, unsigned shift);
