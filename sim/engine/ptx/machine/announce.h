/* Tells the checkers of accesses that are no plain load or store: those of matrices, of copies and
 * of mbarriers. Call these only for a block that is `checked`. They do not return if the checkers
 * want the launch run again. */
#pragma once

#include "state.h"

static inline gt_sim_site gt_ptx_async_site(const gt_sim_location *location,
                                            gt_sim_access_kind kind)
{
    return (gt_sim_site){location, kind, .flags = GT_SIM_SITE_ASYNC | GT_SIM_SITE_UNALIGNED};
}

/* The lowest `count` lanes, or all. */
static inline uint32_t gt_ptx_first_lanes(unsigned count)
{
    return count < GT_PTX_LANES ? (1U << count) - 1 : GT_PTX_ALL_LANES;
}

/* `access` has all but its addresses, of which there are 32, generic ones. These two return the
 * lanes that load nothing but unwritten bytes. */
uint32_t gt_ptx_announce(gt_ptx_warp *warp, const gt_sim_access *access, const uint64_t *addresses);
/* All its lanes are at one address. */
uint32_t gt_ptx_announce_range(gt_ptx_warp *warp, const gt_sim_access *access, uint64_t address);
/* Says what a store writes, since a write that changes nothing is no race. `values` has the bytes
 * of one lane after another. */
void gt_ptx_set_stored_values(gt_sim_access *access, const void *values);
/* A matrix, of which the lowest `count` lanes each take `size` bytes for the whole warp. For a
 * store, `values` has those bytes for one lane after another. */
void gt_ptx_announce_for_warp(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned count,
                              size_t size, const uint64_t *addresses, const void *values);
