#include "bounds.h"

#include "attempt.h"
#include "blocks.h"
#include "core/host.h"
#include "core/lock.h"
#include "describe.h"
#include "lanes.h"
#include "protocol/causes.h"
#include "sites.h"
#include "streams/tasks.h"

#include <stdio.h>

enum {
    /* An address below this is a null pointer's. It faults, which the engine reports. */
    NULL_REACH = 1 << 16,
    /* Half of the least gap between variables. */
    VARIABLE_REACH = 16,
    WIDEST_ELEMENT = 16,
};

/* An access by one thread, or by the host. */
typedef struct {
    uintptr_t address;
    size_t size;
    const gt_sim_site *site;
    const gt_sim_region *region; /* that holds it or is next to it, or NULL */
    bool is_shared;
    const gt_sim_lanes *by; /* NULL for the host */
    unsigned lane;
} stray;

static bool has_fatal_error; /* which has been reported, and at which the grid faults */

static long long offset_of(const stray *access)
{
    return (long long)(access->address - access->region->start);
}

/* The side of a far access is left out, since it depends on what lies next to the region. */
static gt_ways way_of(const stray *access)
{
    int way = access->site && access->site->kind != GT_SIM_LOAD ? GT_WAY_WRITE : GT_WAY_READ;
    if (access->region && !access->region->is_freed) {
        long long offset = offset_of(access);
        long long beyond = offset + (long long)access->size - (long long)access->region->size;
        way += offset < 0 && offset >= -WIDEST_ELEMENT  ? GT_WAY_JUST_BEFORE
               : beyond > 0 && beyond <= WIDEST_ELEMENT ? GT_WAY_JUST_PAST
                                                        : GT_WAY_ANYWHERE;
    }
    return 1U << way;
}

static gt_sim_finding *open_for(gt_sim_check check, const stray *access)
{
    gt_ways way = check == GT_SIM_MISALIGNED ? 0 : way_of(access);
    if (access->by)
        return gt_sim_may_report(check)
                   ? gt_sim_finding_open_way(check, gt_sim_lanes_place(access->by), way)
                   : NULL;
    if (gt_sim_check_level(check) == GT_SIM_OFF)
        return NULL;
    gt_sim_trace trace;
    gt_sim_trace_host(&trace);
    return gt_sim_finding_open_way(check, gt_sim_trace_place(&trace, NULL), way);
}

static bool close_for(gt_sim_finding *finding, const stray *access, const char *hint)
{
    if (access->by)
        gt_sim_finding_add_lane(finding, access->by, access->lane);
    else
        gt_sim_finding_say(finding, "in host code");
    if (access->region)
        gt_sim_finding_add_origin(finding, access->region);
    return gt_sim_finding_close(finding, hint);
}

static void report_freed(const stray *access)
{
    gt_sim_finding *finding = open_for(GT_SIM_USE_AFTER_FREE, access);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s at offset %lld of %s that has been freed",
                       gt_sim_access_name(access->size, access->site).text, offset_of(access),
                       gt_sim_region_name(access->region).text);
    close_for(finding, access,
              "free it after its last use, and look for a copy of the pointer that outlives it");
}

static const char *overrun_hint(const stray *access)
{
    if (gt_sim_kernel_is_triton())
        return "give it a mask, as in 'mask=offsets < n', and check the strides";
    if (access->is_shared && (!access->region || access->region->is_dynamic))
        return "the third value in <<<...>>> is in bytes, and must cover every index";
    if (access->is_shared)
        return "size the array for the largest index, with any halo, or guard the access";
    return "guard the index, as in 'if (i < n)', and check that the allocation's size is in bytes";
}

static void describe_overrun(gt_sim_finding *finding, const stray *access)
{
    gt_sim_name what = gt_sim_access_name(access->size, access->site);
    if (!access->region) {
        gt_sim_finding_say(finding, "%s %s", what.text,
                           access->is_shared ? "of shared memory, of which the launch has none"
                                             : "at an address that is near no allocation");
        return;
    }
    long long offset = offset_of(access), beyond = offset - (long long)access->region->size;
    char how_far[64];
    if (offset < 0)
        snprintf(how_far, sizeof how_far, "%lld bytes before its start", -offset);
    else if (beyond > 0)
        snprintf(how_far, sizeof how_far, "%lld bytes past its end", beyond);
    else
        snprintf(how_far, sizeof how_far, beyond ? "across its end" : "just past its end");
    gt_sim_finding_say(finding, "%s at offset %lld of %s, %s", what.text, offset,
                       gt_sim_region_name(access->region).text, how_far);
}

static void report_overrun(const stray *access)
{
    gt_sim_finding *finding =
        open_for(access->is_shared ? GT_SIM_SHARED_OOB : GT_SIM_GLOBAL_OOB, access);
    if (!finding)
        return;
    describe_overrun(finding, access);
    close_for(finding, access, overrun_hint(access));
}

/* An index that has passed 2^31 is 2^32 too small, wherever it was computed. So the address that
 * was meant lies 2^32 elements further on, and 2^31 or more into an allocation. Returns that
 * access, or one without a region. */
static stray without_overflow(const stray *access)
{
    /* What lies right next to an allocation has more likely run out of that. */
    bool is_wild = !access->region || (uint64_t)(offset_of(access) + NULL_REACH) >
                                          access->region->size + 2 * NULL_REACH;
    for (uint64_t element = 1; is_wild && element <= WIDEST_ELEMENT; element *= 2) {
        stray meant = *access;
        meant.address += element << 32;
        meant.region = gt_sim_region_near(meant.address);
        if (meant.region && !meant.region->is_freed && meant.region->size >= element << 30 &&
            offset_of(&meant) >= (long long)element << 31)
            return meant;
    }
    return (stray){0};
}

/* It ends the grid as a GPU would, or a loop would go on for 2^31 turns within the arena. */
static _Noreturn void report_overflow(const stray *meant)
{
    /* Triton's kernels have no other test for it. */
    bool is_triton = gt_sim_kernel_is_triton();
    gt_sim_finding *finding =
        open_for(is_triton ? GT_SIM_INTEGER_OVERFLOW : GT_SIM_GLOBAL_OOB, meant);
    if (finding) {
        gt_sim_finding_say(finding,
                           "%s at a wild address, since an index has overflowed 32 bits: it would "
                           "otherwise be at offset %lld of %s",
                           gt_sim_access_name(meant->size, meant->site).text, offset_of(meant),
                           gt_sim_region_name(meant->region).text);
        has_fatal_error |= close_for(
            finding, meant,
            is_triton ? "widen a factor before the product, as in 'tl.program_id(0).to(tl.int64)'"
                      : "compute the index in 64 bits, and keep it in 64 bits");
    }
    gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                 "an index has overflowed 32 bits");
}

static void report_other_side(const stray *access)
{
    gt_sim_finding *finding = open_for(GT_SIM_HOST_POINTER, access);
    if (!finding)
        return;
    gt_sim_name what = gt_sim_access_name(access->size, access->site);
    if (access->by)
        gt_sim_finding_say(finding, "%s of host memory, which a GPU cannot reach", what.text);
    else
        gt_sim_finding_say(finding, "%s of %s, which the host cannot reach", what.text,
                           gt_sim_region_name(access->region).text);
    close_for(finding, access,
              access->by ? "pass memory from cudaMalloc or cudaMallocManaged; so too for pointers "
                           "inside a struct"
                         : "copy with cudaMemcpy, or use cudaMallocManaged");
}

static bool is_host_memory(uintptr_t address)
{
    return !gt_sim_arena_holds(address) && gt_sim_host_memory_at(address).kind != GT_SIM_UNMAPPED;
}

static void report(const stray *access)
{
    const gt_sim_region *region = access->region;
    stray meant = access->by && !access->is_shared ? without_overflow(access) : (stray){0};
    if (meant.region)
        report_overflow(&meant);
    if (region && region->is_freed)
        report_freed(access);
    else if (region ? gt_sim_region_holds(region, access->address, access->size)
                    : !access->is_shared && is_host_memory(access->address))
        report_other_side(access);
    else if (access->address >= NULL_REACH)
        report_overrun(access);
}

static const gt_sim_region *region_meant(const gt_sim_access *access, uintptr_t address,
                                         const gt_sim_region *last)
{
    const gt_sim_region *near = gt_sim_access_region_near(access, address);
    if (access->target)
        return near;
    if (!gt_sim_arena_holds(address))
        return near ? near : gt_sim_region_within(address, VARIABLE_REACH);
    /* A large index leads far from the site's own buffer. */
    return near && !near->is_shared ? near : last;
}

void gt_sim_bounds_report(const gt_sim_access *access, unsigned lane, const gt_sim_region *last)
{
    /* Even if the check is off: the undo log does not cover these bytes. */
    if (!gt_sim_require_mode(GT_SIM_FINAL))
        return;
    uintptr_t address = gt_sim_lane_address(access, lane);
    if (!access->target && gt_sim_stream_checks_see_freed(access, address))
        return;
    report(&(stray){address, access->size, access->by.site, region_meant(access, address, last),
                    access->target != NULL, &access->by, lane});
}

void gt_sim_emit_host_access(uintptr_t address, size_t size, gt_sim_access_kind kind)
{
    gt_sim_lock();
    const gt_sim_region *region = gt_sim_region_near(address);
    if (!region || !gt_sim_region_is_for_host(region) ||
        !gt_sim_region_holds(region, address, size))
        report(&(stray){address, size, &(gt_sim_site){.kind = kind}, region,
                        .is_shared = region && region->is_shared});
    gt_sim_unlock();
}

static void report_misaligned(const stray *access, const char *what, size_t alignment)
{
    gt_sim_finding *finding = open_for(GT_SIM_MISALIGNED, access);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s, which needs %zu-byte alignment, at offset %lld of %s", what,
                       alignment, offset_of(access), gt_sim_region_name(access->region).text);
    has_fatal_error |= close_for(finding, access,
                                 "round the offset or the row pitch up to a multiple of the "
                                 "type's size, or use a narrower type");
}

void gt_sim_bounds_report_misaligned(const gt_sim_access *access, uint32_t lanes,
                                     const gt_sim_region *region)
{
    GT_SIM_EACH_LANE(lane, lanes) {
        stray one = {gt_sim_lane_address(access, lane),
                     access->size,
                     access->by.site,
                     region,
                     .by = &access->by,
                     .lane = lane};
        if (one.address % one.size)
            report_misaligned(&one, gt_sim_access_name(one.size, one.site).text, one.size);
    }
}

void gt_sim_emit_misaligned(const gt_sim_access *access, const char *type, size_t alignment)
{
    unsigned lane = gt_sim_first_lane(access->by.mask);
    stray one = {gt_sim_lane_address(access, lane), .by = &access->by, .lane = lane};
    one.region = gt_sim_access_region_near(access, one.address);
    char what[256];
    snprintf(what, sizeof what, "access to a %s", type);
    if (one.region)
        report_misaligned(&one, what, alignment);
}

void gt_sim_bounds_end_launch(gt_sim_outcome *outcome)
{
    outcome->is_reported |=
        has_fatal_error && outcome->ending == GT_SIM_FAULTED &&
        (outcome->error == cudaErrorIllegalAddress || outcome->error == cudaErrorMisalignedAddress);
    has_fatal_error = false;
}
