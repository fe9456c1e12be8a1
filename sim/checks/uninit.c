#include "uninit.h"

#include "access.h"
#include "core/host.h"
#include "trial.h"

#include <string.h>

enum { MOST_CARRIED = 4 };

/* Unwritten values that the running thread has loaded, to store them as they are. */
static struct {
    uintptr_t to; /* the key of the site that will */
    size_t size;
} carried[MOST_CARRIED];
static unsigned carried_count;

/* Managed and host memory are also written by code that has no checks. */
static bool is_tracked(const gt_sim_region *region)
{
    return region->is_shared || region->kind == GT_SIM_DEVICE_MEMORY ||
           region->kind == GT_SIM_HEAP_MEMORY;
}

void gt_sim_uninit_mark(gt_sim_region *region, size_t offset, size_t size, bool is_written)
{
    gt_sim_region_shadow(region);
    size_t first = (offset + 3) / 4, end = (offset + size) / 4;
    if (first + 8 < end) {
        memset(region->written + first, is_written ? GT_SIM_BYTES : 0, end - first);
        gt_sim_uninit_mark(region, end * 4, offset + size - end * 4, is_written);
        size = first * 4 - offset;
    }
    GT_SIM_EACH_WORD(at, bytes, offset, size) {
        uint8_t *written = &region->written[at / 4];
        *written = (uint8_t)(is_written ? *written | bytes : *written & ~bytes);
    }
}

/* Memory starts as zeros, so anything else was written by code that we do not see. */
static bool is_written(const gt_sim_region *region, size_t offset)
{
    return (region->written && region->written[offset / 4] >> offset % 4 & 1) ||
           (!region->is_poisoned && ((const char *)region->start)[offset]);
}

/* A struct that is partly written has padding, or members that nobody uses. */
bool gt_sim_is_unwritten(const gt_sim_access *access)
{
    size_t offset = access->address - access->region->start;
    for (size_t i = 0; i < access->size; i++) {
        if (is_written(access->region, offset + i))
            return false;
    }
    return is_tracked(access->region);
}

/* The region whose bytes the range overlaps, if it is tracked; the range is cut to that. */
static gt_sim_region *overlap(uintptr_t *start, size_t *size)
{
    gt_sim_region *region = gt_sim_arena_holds(*start) ? gt_sim_region_near(*start) : NULL;
    if (!region || region->is_freed || !is_tracked(region))
        return NULL;
    uintptr_t end = *start + *size, limit = region->start + region->size;
    *start = *start < region->start ? region->start : *start;
    end = end > limit ? limit : end;
    *size = end - *start;
    return *start < end ? region : NULL;
}

/* Past the bytes that have been written, or past those that have not. */
static size_t skip(const gt_sim_region *region, size_t at, size_t end, bool written)
{
    while (at < end && is_written(region, at) == written)
        at += written && at % 4 == 0 && region->written && region->written[at / 4] == GT_SIM_BYTES
                  ? 4
                  : 1;
    return at < end ? at : end;
}

void gt_sim_uninit_see_copy(void *to, const void *from, size_t size)
{
    uintptr_t start = (uintptr_t)to, shift = (uintptr_t)from - start;
    gt_sim_region *region = overlap(&start, &size);
    if (!region)
        return;
    uintptr_t source_start = start + shift;
    size_t source_size = size;
    const gt_sim_region *source = from ? overlap(&source_start, &source_size) : NULL;
    if (source == region) /* the two may overlap */
        source = NULL;
    gt_sim_uninit_mark(region, start - region->start, size, true);
    if (!source)
        return;
    size_t end = source_start + source_size - source->start;
    size_t distance = source->start - shift - region->start; /* from one offset to the other */
    for (size_t at = source_start - source->start; at < end;) {
        size_t first = skip(source, at, end, true);
        at = skip(source, first, end, false);
        gt_sim_uninit_mark(region, first + distance, at - first, false);
    }
}

static void carry(const gt_sim_access *access)
{
    uintptr_t to = access->site->copies_to;
    const gt_sim_access *last = gt_sim_last_write();
    /* gcc announces the store of `a = b` before the load, if they are structs. */
    if (last && last->site->key == to) {
        if (last->size == access->size)
            gt_sim_uninit_mark(last->region, last->address - last->region->start, last->size,
                               false);
    } else if (carried_count < MOST_CARRIED) {
        carried[carried_count].to = to;
        carried[carried_count++].size = access->size;
        gt_sim_has_business = true;
    }
}

void gt_sim_uninit_see_write(const gt_sim_access *access)
{
    for (unsigned i = 0; i < carried_count; i++) {
        if (carried[i].to != access->site->key || carried[i].size != access->size)
            continue;
        gt_sim_uninit_mark(access->region, access->address - access->region->start, access->size,
                           false);
        carried[i] = carried[--carried_count];
        return;
    }
}

/* A sum with zero looks like a copy too, so a site is tried again, ever less often. */
static bool only_copies(const gt_sim_access *access)
{
    gt_sim_site *site = access->site;
    uint64_t count = ++site->unwritten_reads;
    if (!site->uses_value && access->use == GT_SIM_READ && (count & (count - 1)) == 0)
        site->copies_to = gt_sim_trial_find_copy(access);
    site->uses_value |= !site->copies_to;
    return !site->uses_value;
}

/* Our cooperative primitives move whole tiles, of which the caller may have set only a part. */
static bool is_in_primitive(const gt_sim_access *access)
{
    return access->region->is_shared &&
           gt_sim_trace_passes(&access->site->trace, 1, "/gputest/source/cub_");
}

void gt_sim_uninit_see_read(const gt_sim_access *access)
{
    gt_sim_region *region = access->region;
    size_t offset = access->address - region->start;
    if (!gt_sim_is_unwritten(access) || gt_sim_check_level(GT_SIM_UNINIT_READ) == GT_SIM_OFF) {
        if (!is_tracked(region))
            gt_sim_uninit_mark(region, 0, region->size, true);
        return;
    }
    if (is_in_primitive(access))
        return;
    if (only_copies(access)) {
        if (!gt_sim_trial_is_running)
            carry(access);
        return;
    }
    gt_sim_finding *finding =
        gt_sim_trial_is_running ? NULL : gt_sim_finding_open_at(GT_SIM_UNINIT_READ, access);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s at offset %zu of %s, where nothing has been written",
                       gt_sim_access_name(access->size, access->use).text, offset,
                       gt_sim_region_name(region).text);
    gt_sim_finding_add_context(finding, access);
    if (!gt_sim_can_copy && access->use == GT_SIM_READ)
        gt_sim_finding_doubt(finding, "this is no defect if the value is only copied, which sim "
                                      "cannot tell on this system");
    access->site->unwritten = finding;
    access->site->unwritten_is_shared = region->is_shared;
}

void gt_sim_uninit_excuse(gt_sim_site *site)
{
    if (site)
        site->reads_too_early = true;
}

static void settle(void)
{
    carried_count = 0;
}

/* The oldest first. */
static void close_findings(gt_sim_site *site)
{
    if (!site)
        return;
    close_findings(site->next_used);
    if (site->unwritten && site->reads_too_early)
        gt_sim_finding_withdraw(site->unwritten);
    else if (site->unwritten)
        gt_sim_finding_close(
            site->unwritten,
            site->unwritten_is_shared
                ? "shared memory starts undefined: set every element that is read, "
                  "also in a block that is not full"
                : "cudaMalloc does not clear memory: use cudaMemset, or check the "
                  "size of the copy");
    site->unwritten = NULL;
    site->reads_too_early = false;
}

static void end_launch(void)
{
    close_findings(gt_sim_used_sites);
}

const gt_sim_checker gt_sim_uninit_checker = {.settle = settle, .end_launch = end_launch};
