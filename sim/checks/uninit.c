#include "uninit.h"

#include "attempt.h"
#include "blocks.h"
#include "describe.h"
#include "host_writes.h"
#include "runtime/module.h"
#include "written.h"

/* The first such value that a site has loaded from a region. */
struct gt_sim_undefined {
    gt_sim_site_state *site;
    const gt_sim_region *region; /* NULL for a local variable */
    size_t offset, size;
    uint64_t block;
    unsigned rank;
    gt_sim_finding *finding; /* held back until the launch ends, since a race may explain it */
    gt_sim_undefined *next_reported;
};

static gt_sim_table origins;
static gt_sim_undefined *reported, **reported_end = &reported;
static const char *reason_to_downgrade;

/* A library kernel's tiles are its own business: it may compare a key that lies past a tile's end,
 * and drop the result. What its caller has left unset is reported where that was loaded. */
static bool is_librarys_tile(const gt_sim_site_state *site, const gt_sim_region *region)
{
    return region && region->is_shared && site->is_in_library_kernel;
}

static gt_sim_undefined *origin_of(const gt_sim_lanes *lanes, unsigned lane,
                                   const gt_sim_region *region, size_t offset, size_t size)
{
    if (!gt_sim_may_report(GT_SIM_UNINIT_READ))
        return NULL;
    gt_sim_site_state *site = gt_sim_site_state_of(lanes);
    if (is_librarys_tile(site, region))
        return NULL;
    gt_sim_undefined *origin =
        gt_sim_table_ensure(&origins, (uintptr_t)site, (uintptr_t)region, sizeof *origin);
    if (!origin->site)
        *origin = (gt_sim_undefined){site,
                                     region,
                                     offset,
                                     size,
                                     lanes->block->number,
                                     .rank = gt_sim_lane_rank(lanes, lane)};
    return origin;
}

static const gt_sim_region *unwritten_region(const gt_sim_access *access, uintptr_t address,
                                             size_t size)
{
    const gt_sim_region *region = gt_sim_access_region_near(access, address);
    return region && gt_sim_region_holds(region, address, size) &&
                   gt_sim_count_unwritten(region, address - region->start, size) == size
               ? region
               : NULL;
}

bool gt_sim_is_unwritten(const gt_sim_access *access, unsigned lane, size_t skip, size_t size)
{
    return unwritten_region(access, gt_sim_lane_address(access, lane) + skip, size);
}

const gt_sim_undefined *gt_sim_undefined_element(const gt_sim_access *access, unsigned lane,
                                                 size_t skip, size_t size)
{
    uintptr_t address = gt_sim_lane_address(access, lane) + skip;
    const gt_sim_region *region = unwritten_region(access, address, size);
    return region ? origin_of(&access->by, lane, region, address - region->start, size) : NULL;
}

const gt_sim_undefined *gt_sim_undefined_load(const gt_sim_access *access, unsigned lane)
{
    return gt_sim_undefined_element(access, lane, 0, access->size);
}

const gt_sim_undefined *gt_sim_undefined_local(const gt_sim_lanes *lanes)
{
    return origin_of(lanes, gt_sim_first_lane(lanes->mask), NULL, 0, 0);
}

static void describe_load(gt_sim_finding *finding, const gt_sim_undefined *origin,
                          gt_sim_place used)
{
    const gt_sim_site_state *site = origin->site;
    gt_sim_finding_say(finding, "%s at offset %zu of %s, where nothing has been written",
                       gt_sim_access_name(origin->size, site->site).text, origin->offset,
                       gt_sim_region_name(origin->region).text);
    gt_sim_finding_add_thread(finding, origin->block, origin->rank, site->site, site->stack);
    if (used.file != site->place.file || used.line != site->place.line)
        gt_sim_finding_point(finding, "its value is used", used);
    gt_sim_finding_add_origin(finding, origin->region);
}

static void describe_local(gt_sim_finding *finding, const gt_sim_undefined *origin,
                           const gt_sim_lanes *use, gt_sim_place used)
{
    gt_sim_place declared = gt_sim_site_state_place(origin->site);
    gt_sim_finding_say(finding, "this uses a local variable that has not been set");
    gt_sim_finding_add_lane(finding, use, gt_sim_first_lane(use->mask));
    if (used.file != declared.file || used.line != declared.line)
        gt_sim_finding_point(finding, "the value comes from the line", declared);
}

/* A collective too may compare what lies past its tile's end, so only what its caller stores
 * counts.
 */
static bool is_users_result(const gt_sim_lanes *use)
{
    return use->site->kind != GT_SIM_LOAD && !gt_sim_site_state_of(use)->collective;
}

void gt_sim_emit_undefined_use(const gt_sim_lanes *lanes, const gt_sim_undefined *origin)
{
    if (!origin || (origin->region && origin->region->is_shared && origin->site->collective &&
                    !is_users_result(lanes)))
        return;
    gt_sim_place used = gt_sim_lanes_place(lanes);
    gt_sim_finding *finding = gt_sim_finding_open(
        GT_SIM_UNINIT_READ, origin->region ? gt_sim_site_state_place(origin->site) : used,
        (gt_sim_place){0});
    if (!finding)
        return;
    if (origin->region)
        describe_load(finding, origin, used);
    else
        describe_local(finding, origin, lanes, used);
    if (reason_to_downgrade && origin->site->site->kind == GT_SIM_LOAD)
        gt_sim_finding_downgrade(finding, reason_to_downgrade);
    if (!origin->region) {
        gt_sim_finding_close(finding, "give the variable a value on every path");
        return;
    }
    gt_sim_undefined *held = *reported_end = (gt_sim_undefined *)origin;
    held->finding = finding;
    gt_sim_finding_stop_debugger(finding);
    reported_end = &held->next_reported;
}

static uint32_t unwritten_lanes(const gt_sim_access *access, uint32_t lanes,
                                const gt_sim_region *region)
{
    uint32_t unwritten = 0;
    while (lanes) {
        uint32_t before = lanes;
        gt_sim_span span = gt_sim_take_span(access, &lanes);
        if (gt_sim_is_all_marked(region, span.start - region->start, span.size))
            continue;
        GT_SIM_EACH_LANE(lane, before & ~lanes) {
            size_t offset = gt_sim_lane_address(access, lane) - region->start;
            unwritten |= (uint32_t)(gt_sim_count_unwritten(region, offset, access->size) > 0)
                         << lane;
        }
    }
    return unwritten;
}

static bool may_have_unseen_writes(const gt_sim_region *region)
{
    return gt_sim_checking.launch->has_unseen_code ||
           (!region->is_shared && !gt_sim_modules_are_all_checked());
}

void gt_sim_uninit_suspect(const gt_sim_site_state *site, const gt_sim_region *region)
{
    if (!is_librarys_tile(site, region))
        gt_sim_may_report(GT_SIM_UNINIT_READ);
}

uint32_t gt_sim_uninit_check(const gt_sim_access *access, uint32_t lanes, gt_sim_region *region,
                             const gt_sim_site_state *site)
{
    if (gt_sim_checking.mode != GT_SIM_FINAL && is_librarys_tile(site, region))
        return 0;
    uint32_t unwritten = unwritten_lanes(access, lanes, region);
    if (!unwritten || may_have_unseen_writes(region) || !gt_sim_may_report(GT_SIM_UNINIT_READ))
        return 0;
    if (region->tracks_host && region->reviewed_in != gt_sim_checking.attempt) {
        region->reviewed_in = gt_sim_checking.attempt;
        gt_sim_host_writes_review(region, region->start, region->size);
    }
    if (access->by.site->kind == GT_SIM_LOAD)
        return unwritten;
    gt_sim_emit_undefined_use(&access->by,
                              gt_sim_undefined_load(access, gt_sim_first_lane(unwritten)));
    return 0;
}

void gt_sim_uninit_downgrade(const char *reason)
{
    reason_to_downgrade = reason;
}

static const char *hint_for(const gt_sim_region *region)
{
    if (gt_sim_kernel_is_triton())
        return "'empty' does not clear memory: write it first, or leave it out of the load's mask";
    if (region->tracks_host)
        return "managed and pinned memory starts undefined: set it on the host, or use cudaMemset";
    return region->is_shared ? "shared memory starts undefined: set every element that is read, "
                               "also in a block that is not full"
                             : "cudaMalloc does not clear memory: use cudaMemset, or check the "
                               "size of the copy";
}

void gt_sim_uninit_end_launch(void)
{
    for (; reported; reported = reported->next_reported) {
        if (reported->site->loads_too_early)
            gt_sim_finding_withdraw(reported->finding);
        else
            gt_sim_finding_close(reported->finding, hint_for(reported->region));
    }
    reported_end = &reported;
    reason_to_downgrade = NULL;
    gt_sim_table_clear(&origins, NULL);
}
