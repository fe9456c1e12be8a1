#include "overruns.h"

#include "checks/attempt.h"
#include "checks/describe.h"
#include "checks/sites.h"
#include "checks/streams/origins.h"
#include "core/lock.h"
#include "parts.h"

#include <stdio.h>

static gt_sim_name name_of(const gt_sim_part *part)
{
    gt_sim_name name;
    if (*part->name)
        snprintf(name.text, sizeof name.text, "suballocation '%s' of %zu bytes", part->name,
                 part->size);
    else
        snprintf(name.text, sizeof name.text, "a suballocation of %zu bytes", part->size);
    return name;
}

static bool allows(const gt_sim_part *part, gt_sim_access_kind kind)
{
    return !part || (part->state == GT_SIM_PART_LIVE && !(part->forbidden >> kind & 1));
}

/* The first part among the bytes that does not allow the access, or NULL. */
static const gt_sim_part *find_obstacle(uintptr_t start, size_t size, gt_sim_access_kind kind)
{
    const gt_sim_part *any = gt_sim_part_find(start, size);
    if (!any)
        return NULL;
    const gt_sim_part *before =
        any->first > start ? find_obstacle(start, any->first - start, kind) : NULL;
    if (before || !allows(any, kind))
        return before ? before : any;
    return any->end < start + size ? find_obstacle(any->end, start + size - any->end, kind) : NULL;
}

static bool is_live(const gt_sim_part *part)
{
    return part && part->state == GT_SIM_PART_LIVE;
}

/* The suballocation that an access to unused bytes was most likely meant for, or NULL. */
static const gt_sim_part *neighbour_of(const gt_sim_part *unused, uintptr_t address)
{
    const gt_sim_part *before = gt_sim_part_find(unused->first - 1, 1);
    const gt_sim_part *after = gt_sim_part_find(unused->end, 1);
    if (is_live(after) &&
        (!is_live(before) ||
         (address > unused->first && unused->end - address < (address - unused->first) / 4)))
        return after;
    return is_live(before) ? before : NULL;
}

static gt_sim_check check_of(const gt_sim_part *obstacle)
{
    return obstacle->state == GT_SIM_PART_FREED ? GT_SIM_USE_AFTER_FREE : GT_SIM_GLOBAL_OOB;
}

/* Says what is wrong, and returns the part that it is about, or NULL. */
static const gt_sim_part *describe(gt_sim_finding *finding, const char *what, uintptr_t address,
                                   const gt_sim_part *obstacle)
{
    static const char *const troubles[] = {
        [GT_SIM_PART_UNUSED] = "in bytes of its pool that are not handed out",
        [GT_SIM_PART_LIVE] = "which its NVTX permissions forbid",
        [GT_SIM_PART_FREED] = "which has gone back to its pool",
    };
    const gt_sim_part *part =
        obstacle->state == GT_SIM_PART_UNUSED ? neighbour_of(obstacle, address) : obstacle;
    if (part)
        gt_sim_finding_say(finding, "%s at offset %lld of %s, %s", what,
                           (long long)(address - part->start), name_of(part).text,
                           troubles[obstacle->state]);
    else
        gt_sim_finding_say(finding, "%s in bytes of a pool that are not handed out", what);
    return part;
}

static void finish(gt_sim_finding *finding, const gt_sim_part *part, const gt_sim_part *obstacle)
{
    static const char *const hints[] = {
        [GT_SIM_PART_UNUSED] =
            "guard the index, as in 'if (i < n)', and ask the pool for a size in bytes",
        [GT_SIM_PART_LIVE] =
            "look for a mixed-up pointer, or grant the access with nvtxMemPermissionsAssign",
        [GT_SIM_PART_FREED] =
            "give it back after its last use, and look for a copy of the pointer that outlives it",
    };
    if (part) {
        gt_sim_finding_point(finding, "registered", gt_sim_trace_place(&part->registered_by, NULL));
        gt_sim_finding_point(finding, "unregistered", gt_sim_trace_place(&part->freed_by, NULL));
    }
    gt_sim_finding_close(finding, hints[obstacle->state]);
}

static void check_lane(const gt_sim_access *access, unsigned lane, gt_sim_span *allowed)
{
    uintptr_t address = gt_sim_lane_address(access, lane);
    const gt_sim_part *obstacle = find_obstacle(address, access->size, access->by.site->kind);
    const gt_sim_part *holder = obstacle ? NULL : gt_sim_part_find(address, 1);
    if (holder)
        *allowed = (gt_sim_span){holder->first, holder->end - holder->first};
    if (!obstacle || !gt_sim_may_report(check_of(obstacle)))
        return;
    gt_sim_finding *finding = gt_sim_finding_open_way(
        check_of(obstacle), gt_sim_lanes_place(&access->by),
        1U << (access->by.site->kind == GT_SIM_LOAD ? GT_WAY_READ : GT_WAY_WRITE));
    if (!finding)
        return;
    const gt_sim_part *part = describe(
        finding, gt_sim_access_name(access->size, access->by.site).text, address, obstacle);
    gt_sim_finding_add_lane(finding, &access->by, lane);
    finish(finding, part, obstacle);
}

static bool holds(gt_sim_span allowed, gt_sim_span used)
{
    return used.start - allowed.start < allowed.size &&
           used.size <= allowed.start + allowed.size - used.start;
}

void gt_sim_pools_check_access(const gt_sim_access *access, uint32_t lanes, gt_sim_span *allowed)
{
    while (lanes && access->stage != GT_SIM_COMPLETED) {
        uint32_t before = lanes;
        if (holds(*allowed, gt_sim_take_span(access, &lanes)))
            continue;
        gt_sim_lock();
        GT_SIM_EACH_LANE(lane, before & ~lanes)
            check_lane(access, lane, allowed);
        gt_sim_unlock();
    }
}

void gt_sim_pools_check_copy(uintptr_t start, size_t size, bool is_write)
{
    gt_sim_lock();
    const gt_sim_region *region = gt_sim_region_near(start);
    const gt_sim_part *part = gt_sim_part_find(start, 1);
    const gt_sim_part *next =
        is_live(part) && start + size > part->end ? gt_sim_part_find(part->end, 1) : NULL;
    gt_sim_finding *finding = NULL;
    if (next && next->state == GT_SIM_PART_UNUSED && start + size < region->start + region->size)
        finding = gt_sim_finding_open(GT_SIM_GLOBAL_OOB, gt_sim_origin_place(gt_sim_origin_take()),
                                      (gt_sim_place){0});
    if (finding) {
        gt_sim_finding_say(
            finding, "a copy or memset %s %zu bytes at offset %zu of %s, past its end",
            is_write ? "writes" : "reads", size, (size_t)(start - part->start), name_of(part).text);
        finish(finding, part, next);
    }
    gt_sim_unlock();
}
