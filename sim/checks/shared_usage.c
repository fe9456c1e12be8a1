#include "shared_usage.h"

#include "attempt.h"
#include "permit.h"
#include "uninit.h"

/* Sets the variable's bit in one of the kernel's lessons, which the next attempt heeds. */
static void learn(_Atomic uint64_t *variables, const gt_sim_region *region)
{
    atomic_fetch_or(variables, UINT64_C(1) << region->variable % 64);
    gt_sim_request_restart();
}

static bool is_among(uint64_t variables, const gt_sim_region *region)
{
    return variables >> region->variable % 64 & 1;
}

static int32_t *split(const int32_t *claims, const gt_sim_region *region, unsigned shift,
                      gt_sim_check_worker *worker)
{
    size_t count = gt_sim_claim_count(region->size, shift);
    int32_t *finer = gt_sim_scratch_take_zeroed(&worker->scratch, count * sizeof *finer);
    for (size_t i = 0; claims && i < count; i++)
        finer[i] = claims[i >> (region->claims->shift - shift)];
    return finer;
}

static void refine(gt_sim_region *region, unsigned shift, gt_sim_check_worker *worker)
{
    gt_sim_shared_claims *claims = region->claims;
    claims->writers = split(claims->writers, region, shift, worker);
    claims->readers = split(claims->readers, region, shift, worker);
    claims->shift = shift;
}

bool gt_sim_shared_usage_open(gt_sim_region *region, const gt_sim_access *access,
                              const gt_sim_site_state *site)
{
    gt_sim_kernel_history *history = gt_sim_checking.history;
    gt_sim_shared_claims *claims = region->claims;
    /* An asynchronous access outlasts barriers, and only records show how CUB's storage is reused.
     */
    bool is_async = site->site->flags & GT_SIM_SITE_ASYNC,
         is_in_cluster = access->target->is_in_cluster;
    bool needs_records = is_async || (site->collective && site->site->kind == GT_SIM_STORE);
    if (!claims) {
        claims = region->claims =
            gt_sim_scratch_take(&access->by.block->worker->scratch, sizeof *claims);
        *claims = (gt_sim_shared_claims){&access->target->barrier, .unwritten = &region->unwritten,
                                         .is_updated = is_async || is_in_cluster ||
                                                       is_among(history->updated_shared, region)};
        if (!needs_records && !is_in_cluster && !is_among(history->recorded_shared, region))
            refine(region, GT_SIM_MOST_GRANULE_SHIFT, access->by.block->worker);
    }
    if (is_async && !claims->is_updated)
        learn(&history->updated_shared, region);
    if (needs_records && claims->writers)
        learn(&history->recorded_shared, region);
    return claims->writers;
}

/* Atomics do not race with each other, so a store that one displaces is kept with the loads. */
static void claim_for_atomic(const gt_sim_shared_claims *claims, gt_sim_granules granules,
                             gt_sim_claiming_warp by, gt_sim_claim_tally *tally)
{
    int32_t claim = by.claim + (int32_t)granules.lane;
    for (size_t i = granules.first; i < granules.first + granules.count; i++) {
        int32_t writer = claims->writers[i], reader = claims->readers[i];
        bool follows_atomic = writer & GT_SIM_CLAIM_ATOMIC;
        tally->unwritten += writer < by.start;
        tally->conflicts |= !gt_sim_claim_is_before(reader, claim, by) ||
                            !(follows_atomic || gt_sim_claim_is_before(writer, claim, by));
        if (!follows_atomic && writer > reader)
            claims->readers[i] = writer;
        claims->writers[i] = gt_sim_claims_join(writer, claim, by) | GT_SIM_CLAIM_ATOMIC;
    }
}

static gt_sim_claim_tally claim_lanes(const gt_sim_region *region, const gt_sim_access *access,
                                      uint32_t lanes, gt_sim_usage usage)
{
    const gt_sim_shared_claims *claims = region->claims;
    gt_sim_claiming_warp by = gt_sim_claiming_warp_of(&access->by.block->claimant, access->by.warp);
    uintptr_t origin = gt_sim_claims_origin(region->start);
    gt_sim_access_kind kind = access->by.site->kind;
    gt_sim_claim_tally tally = {0};
    GT_SIM_EACH_LANE(lane, lanes) {
        gt_sim_granules granules = gt_sim_granules_of_lane(
            gt_sim_lane_address(access, lane) - origin, access->size, claims->shift, lane);
        if (usage != GT_SIM_CLAIMED)
            gt_sim_claim_shared(claims->writers, claims->readers, GT_SIM_CLAIM_NOTHING, granules,
                                by, &tally);
        else if (kind == GT_SIM_LOAD)
            gt_sim_claim_shared(claims->writers, claims->readers, GT_SIM_CLAIM_TO_LOAD, granules,
                                by, &tally);
        else if (kind == GT_SIM_STORE)
            gt_sim_claim_shared(claims->writers, claims->readers, GT_SIM_CLAIM_TO_STORE, granules,
                                by, &tally);
        else
            claim_for_atomic(claims, granules, by, &tally);
    }
    return tally;
}

static void claim(gt_sim_region *region, const gt_sim_access *access, uint32_t lanes,
                  const gt_sim_site_state *site, gt_sim_usage usage)
{
    gt_sim_claim_tally tally = claim_lanes(region, access, lanes, usage);
    if (tally.conflicts)
        learn(&gt_sim_checking.history->recorded_shared, region);
    if (tally.unwritten && gt_sim_site_needs_value(site->site))
        gt_sim_uninit_suspect(site, region);
    if (usage == GT_SIM_CLAIMED && site->site->kind != GT_SIM_LOAD)
        gt_sim_claims_settle(region->claims, GT_SIM_CLAIM_TO_STORE, tally);
}

bool gt_sim_shared_usage_see(gt_sim_region *region, const gt_sim_access *access, uint32_t lanes,
                             const gt_sim_site_state *site, unsigned shift)
{
    gt_sim_shared_claims *claims = region->claims;
    gt_sim_usage usage = gt_sim_shared_usage(claims, gt_sim_shared_use_by(site->site));
    if (usage == GT_SIM_UNUSED)
        learn(&gt_sim_checking.history->updated_shared, region);
    if (!claims->writers)
        return usage == GT_SIM_CLAIMED;
    if (shift < claims->shift)
        refine(region, shift, access->by.block->worker);
    if (usage == GT_SIM_CLAIMED || region->unwritten)
        claim(region, access, lanes, site, usage);
    return false;
}
