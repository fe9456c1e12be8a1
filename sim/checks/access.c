/* Finds the region of each access, and takes the access to the checkers that want it. */
#include "bounds.h"
#include "clusters.h"
#include "core/lock.h"
#include "footprint.h"
#include "global_usage.h"
#include "order.h"
#include "pools/overruns.h"
#include "races.h"
#include "shared_usage.h"
#include "thread_permit.h"
#include "uninit.h"
#include "written.h"

enum { CACHED_SITES = 1024, WIDEST_ALIGNED = 32 };

/* What a worker knows of a site, and of the region that it used last. */
typedef struct gt_sim_cached_site {
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
    const gt_sim_checked_block *target;
    unsigned attempt;
    bool is_strong;
    gt_sim_region *region; /* or NULL */
    gt_sim_shadow *shadow; /* NULL for a shared variable that has claims */
    gt_sim_footprint_map *footprint;
    const gt_sim_marks *marks; /* of that */
    gt_sim_site_state *state;
    uint64_t tag;
    gt_sim_span allowed; /* in a pool */
} cached_site;

GT_SIM_ALWAYS_INLINE cached_site *slot_for(const gt_sim_check_worker *worker,
                                           const gt_sim_site *site, const gt_sim_call_stack *stack,
                                           const gt_sim_checked_block *target)
{
    uint64_t hash =
        ((uintptr_t)site + (uintptr_t)stack * 3 + (uintptr_t)target) * UINT64_C(0x9E3779B97F4A7C15);
    return &worker->cached[(hash >> 40) % CACHED_SITES];
}

GT_SIM_ALWAYS_INLINE cached_site *look_up(const gt_sim_access *access)
{
    const gt_sim_lanes *by = &access->by;
    gt_sim_check_worker *worker = by->block->worker;
    if (!worker->cached)
        worker->cached = gt_sim_alloc(CACHED_SITES * sizeof *worker->cached);
    cached_site *cached = slot_for(worker, by->site, by->stack, access->target);
    if (cached->site != by->site || cached->stack != by->stack ||
        cached->target != access->target || cached->attempt != gt_sim_checking.attempt) {
        *cached = (cached_site){by->site, by->stack, access->target, gt_sim_checking.attempt,
                                .state = gt_sim_site_state_of(by)};
        cached->tag = gt_sim_races_tag(cached->state, access);
        cached->is_strong = cached->tag & GT_SIM_RECORD_STRONG;
    }
    return cached;
}

/* Whether the order in which blocks reach a strong access could change what the launch computes. */
static bool is_order_telling(const cached_site *cached)
{
    unsigned flags = cached->site->flags;
    return !(flags & GT_SIM_SITE_COMMUTES) &&
           !(flags & GT_SIM_SITE_DEFERRED && cached->shadow->usage == GT_SIM_ONLY_ATOMIC);
}

static void aim_at_global(cached_site *cached, const gt_sim_access *access)
{
    const gt_sim_region *region = cached->region;
    cached->footprint = gt_sim_footprint_open(cached->region, cached->site);
    cached->marks = cached->footprint ? gt_sim_footprint_marks(cached->footprint) : NULL;
    if (gt_sim_checking.mode == GT_SIM_FINAL)
        return;
    gt_sim_global_usage_open(cached->shadow, access, cached->tag);
    /* The host may be watching, and must see nothing that is then undone. */
    bool is_device_only = region->kind == GT_SIM_DEVICE_MEMORY ||
                          region->kind == GT_SIM_HEAP_MEMORY ||
                          region->kind == GT_SIM_DEVICE_VARIABLE;
    if (cached->is_strong && is_order_telling(cached))
        gt_sim_require_mode(is_device_only || cached->site->flags & GT_SIM_SITE_RESULT_UNUSED
                                ? GT_SIM_SERIAL
                                : GT_SIM_FINAL);
}

static void aim(cached_site *cached, const gt_sim_access *access, gt_sim_region *region)
{
    gt_sim_lock();
    cached->region = region;
    bool has_claims = cached->target && gt_sim_checking.mode != GT_SIM_FINAL &&
                      gt_sim_shared_usage_open(region, access, cached->state);
    cached->shadow = has_claims ? NULL : gt_sim_shadow_open(region);
    if (!has_claims)
        gt_sim_written_prepare(region);
    if (!cached->target)
        aim_at_global(cached, access);
    gt_sim_unlock();
}

/* Whether all the lanes lie within the region. `*bits` gets the union of their offsets' bits. */
GT_SIM_ALWAYS_INLINE bool lies_within(const gt_sim_access *access, uint32_t lanes,
                                      const gt_sim_region *region, uint64_t *bits)
{
    uint64_t base = access->base - region->start, limit = region->size - access->size;
    uint64_t offsets = 0, room = limit;
    if (access->shape != GT_SIM_SCATTERED) {
        size_t step = access->shape == GT_SIM_CONTIGUOUS ? access->size : 0;
        uint64_t last = base + gt_sim_last_lane(lanes) * step;
        offsets = (base + gt_sim_first_lane(lanes) * step) | last;
        room |= limit - last;
    } else if (lanes == GT_SIM_ALL_LANES) {
        for (int lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
            offsets |= base + access->offsets[lane];
            room |= limit - base - access->offsets[lane];
        }
    } else {
        GT_SIM_EACH_LANE(lane, lanes) {
            offsets |= base + access->offsets[lane];
            room |= limit - base - access->offsets[lane];
        }
    }
    *bits = offsets;
    return !((offsets | room) >> 63) && !region->is_freed;
}

static void mark_written(const gt_sim_access *access, uint32_t lanes, gt_sim_shadow *shadow)
{
    gt_sim_region *region = shadow->region;
    gt_sim_cursor cursor = gt_sim_cursor_open(shadow, access);
    while (lanes && region->unwritten) {
        gt_sim_span span = gt_sim_take_span(access, &lanes);
        size_t at = span.start - region->start, end = at + span.size;
        if (!cursor.saves) {
            region->unwritten -= gt_sim_written_set_bits(region, at, span.size);
            continue;
        }
        for (size_t next; at < end; at = next) {
            next = (at | (GT_SIM_CHUNK_SIZE - 1)) < end ? (at | (GT_SIM_CHUNK_SIZE - 1)) + 1 : end;
            gt_sim_chunk *chunk = gt_sim_cursor_seek(&cursor, at);
            chunk->newly_written += gt_sim_written_set_bits(region, at, next - at);
        }
    }
    gt_sim_cursor_close(&cursor);
}

static void mark_undefined(const gt_sim_access *access, uint32_t lanes, gt_sim_region *region)
{
    while (lanes) {
        gt_sim_span span = gt_sim_take_span(access, &lanes);
        gt_sim_written_mark(region, span.start - region->start, span.size, false);
    }
}

static void grant_permit(const cached_site *cached, const gt_sim_access *access)
{
    const gt_sim_region *region = cached->region;
    const gt_sim_shadow *shadow = cached->shadow;
    if (!access->permit || region->is_annotated ||
        (!cached->target && gt_sim_checking.starts_early))
        return;
    if (!cached->target && (shadow->usage == GT_SIM_RECORDED ||
                            (shadow->usage != GT_SIM_CLAIMED && region->unwritten)))
        return;
    /* A reduction after a fence may release what another block is going to acquire. */
    if (!cached->target && cached->is_strong && gt_sim_checking.mode == GT_SIM_SERIAL &&
        gt_sim_checking.has_released)
        return;
    *access->permit = (gt_sim_permit){
        region->start,
        region->size,
        &access->by.block->claimant,
        region->claims,
        cached->state->is_in_library_kernel,
        region->unwritten,
        cached->site->kind,
        cached->marks,
        !cached->target && shadow->usage != GT_SIM_ONLY_LOADED ? shadow->owners : NULL,
        cached->target ? 0 : shadow->owner_shift,
    };
}

/* What a speculative attempt leaves to be done for an access. */
typedef struct {
    uint32_t to_look_up; /* lanes, in the bitmap of written bytes */
    bool needs_records, needs_marking;
} leftovers;

GT_SIM_ALWAYS_INLINE leftovers speculate(const gt_sim_access *access, uint32_t lanes,
                                         const cached_site *cached, uint64_t bits)
{
    unsigned shift = gt_sim_granule_shift(bits | access->size | cached->region->start);
    gt_sim_shadow *shadow = cached->shadow;
    grant_permit(cached, access);
    if (cached->target) {
        bool records = gt_sim_shared_usage_see(cached->region, access, lanes, cached->state, shift);
        return (leftovers){shadow ? lanes : 0, records, records};
    }
    if (shadow->usage == GT_SIM_CLAIMED)
        return (leftovers){.to_look_up = gt_sim_global_usage_claim(shadow, access, lanes, shift)};
    if (shadow->usage == GT_SIM_ONLY_ATOMIC)
        gt_sim_global_usage_save(shadow, access, lanes);
    return (leftovers){lanes, shadow->usage == GT_SIM_RECORDED, true};
}

GT_SIM_ALWAYS_INLINE uint32_t check_in_region(const gt_sim_access *access, uint32_t lanes,
                                              cached_site *cached, uint64_t bits)
{
    const gt_sim_site *site = cached->site;
    gt_sim_region *region = cached->region;
    size_t size = access->size;
    uint32_t unwritten = 0;
    if ((bits | region->start) & (size - 1) && !(site->flags & GT_SIM_SITE_UNALIGNED) &&
        size <= WIDEST_ALIGNED && !(size & (size - 1)) && access->stage != GT_SIM_COMPLETED)
        gt_sim_bounds_report_misaligned(access, lanes, region);
    if (region->is_annotated)
        gt_sim_pools_check_access(access, lanes, &cached->allowed);
    leftovers left = gt_sim_checking.mode == GT_SIM_FINAL ? (leftovers){lanes, true, true}
                                                          : speculate(access, lanes, cached, bits);
    if (region->unwritten && left.to_look_up && gt_sim_site_needs_value(site))
        unwritten = gt_sim_uninit_check(access, left.to_look_up, region, cached->state);
    if (cached->footprint)
        gt_sim_footprint_add(cached->footprint, access, lanes);
    if (cached->footprint && access->by.block->is_early)
        gt_sim_footprint_add_early(region, access, lanes);
    if (gt_sim_checking.tracks_order) {
        if (left.needs_records && !(site->flags & GT_SIM_SITE_UNUSED_LOAD))
            gt_sim_races_check(access, lanes, cached->shadow, cached->tag,
                               gt_sim_granule_shift(bits | size));
        if (cached->is_strong)
            gt_sim_order_see_strong(access, lanes);
    } else {
        gt_sim_require_mode(GT_SIM_FINAL);
    }
    if (site->kind != GT_SIM_LOAD && region->unwritten && left.needs_marking)
        mark_written(access, lanes, cached->shadow);
    if (lanes & access->undefined && gt_sim_require_mode(GT_SIM_FINAL))
        mark_undefined(access, lanes & access->undefined, region);
    return unwritten;
}

static uint32_t lanes_within(const gt_sim_access *access, uint32_t lanes,
                             const gt_sim_region *region)
{
    uint32_t within = 0;
    GT_SIM_EACH_LANE(lane, region && !region->is_freed ? lanes : 0) {
        if (gt_sim_region_holds(region, gt_sim_lane_address(access, lane), access->size))
            within |= 1U << lane;
    }
    /* An engine may keep shared memory in the arena, but must say whose it is. */
    return within && region->is_shared && !access->target ? 0 : within;
}

__attribute__((noinline)) static uint32_t check_region_by_region(const gt_sim_access *access,
                                                                 cached_site *cached)
{
    uint32_t unwritten = 0, rest = access->by.mask;
    while (rest && !gt_sim_must_restart()) {
        unsigned first = gt_sim_first_lane(rest);
        gt_sim_region *region =
            gt_sim_access_region_near(access, gt_sim_lane_address(access, first));
        uint32_t lanes = lanes_within(access, rest, region);
        if (lanes && region != cached->region)
            aim(cached, access, region);
        if (!(lanes >> first & 1) && access->stage != GT_SIM_COMPLETED)
            gt_sim_bounds_report(access, first, cached->region);
        uint64_t bits;
        if (lanes && !gt_sim_must_restart() && lies_within(access, lanes, region, &bits))
            unwritten |= check_in_region(access, lanes, cached, bits);
        rest &= ~lanes & ~(1U << first);
    }
    return unwritten;
}

uint32_t gt_sim_emit_access(const gt_sim_access *access)
{
    cached_site *cached = look_up(access);
    uint64_t bits;
    if (access->target && access->target != access->by.block)
        gt_sim_clusters_see_remote(access);
    if (cached->region && lies_within(access, access->by.mask, cached->region, &bits))
        return check_in_region(access, access->by.mask, cached, bits);
    return check_region_by_region(access, cached);
}

gt_sim_thread_permit gt_sim_thread_permit_for(const gt_sim_access *access)
{
    const cached_site *cached = look_up(access);
    gt_sim_region *region = cached->region;
    if (!region || region->is_annotated || cached->is_strong || !gt_sim_checking.tracks_order ||
        gt_sim_checking.starts_early)
        return (gt_sim_thread_permit){0};
    return (gt_sim_thread_permit){region->start,  region->size,  region,     cached->shadow,
                                  cached->target, cached->marks, cached->tag};
}
