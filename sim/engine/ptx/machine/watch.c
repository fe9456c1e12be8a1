#include "watch.h"

#include "faults.h"
#include "memory.h"
#include "unwritten.h"

enum { DEEPEST_CALL = 16 };

/* A function that recurs keeps only its latest link, so the stack ends where one comes again. */
static const gt_sim_call_stack *call_stack(gt_ptx_warp *warp, const gt_ptx_instruction *in,
                                           unsigned lane)
{
    const gt_ptx_instruction *calls[DEEPEST_CALL];
    unsigned depth = 0;
    uint64_t hash = 0;
    while (depth < DEEPEST_CALL && (in = gt_ptx_call_into(warp, in->routine, lane)) &&
           !(depth && in == calls[depth - 1])) {
        calls[depth++] = in;
        hash = (hash ^ (uintptr_t)in) * 0x9e3779b97f4a7c15;
    }
    if (hash != warp->calls_hash) {
        warp->calls_hash = hash;
        warp->calls = NULL;
        while (depth)
            warp->calls = gt_sim_call_stack_push(warp->calls, calls[--depth]->site.location);
    }
    return warp->calls;
}

static inline gt_sim_lanes lanes_at(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    return (gt_sim_lanes){warp->block->checked, warp->number, mask, &in->site,
                          in->routine->enter ? call_stack(warp, in, gt_ptx_first_lane(mask))
                                             : NULL};
}

gt_sim_lanes gt_ptx_watched_lanes(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    return lanes_at(warp, in, mask);
}

void gt_ptx_heed_restart(gt_ptx_warp *warp)
{
    if (gt_sim_must_restart()) {
        warp->block->run->stopped = true;
        gt_ptx_abandon(warp);
    }
}

void gt_ptx_watch_side_effect(gt_ptx_warp *warp)
{
    gt_sim_emit_side_effect();
    gt_ptx_heed_restart(warp);
}

static bool store_changes(const gt_sim_access *access, unsigned lane, const void *bytes)
{
    const gt_ptx_warp *warp = access->context;
    char stored[GT_PTX_MAX_ACCESS];
    gt_ptx_stored_bytes(warp, warp->running.at->instruction, lane, stored);
    return memcmp(stored, bytes, access->size) != 0;
}

static bool stores_agree(const gt_sim_access *access, unsigned lane, unsigned other)
{
    const gt_ptx_warp *warp = access->context;
    char stored[GT_PTX_MAX_ACCESS];
    gt_ptx_stored_bytes(warp, warp->running.at->instruction, other, stored);
    return !store_changes(access, lane, stored);
}

static inline void send(gt_ptx_warp *warp, gt_sim_access *access, bool is_shared)
{
    if (is_shared) {
        access->target = access->by.block;
        access->base += (uintptr_t)warp->shared;
    }
    uint32_t unwritten = gt_sim_emit_access(access);
    if (unwritten)
        gt_ptx_unwritten_see(warp, access, unwritten);
    gt_ptx_heed_restart(warp);
}

/* Sends the lanes that are in other blocks' shared memory, and takes them out of `access`. */
static void send_remote_lanes(gt_ptx_warp *warp, gt_sim_access *access)
{
    uint64_t addresses[GT_PTX_LANES];
    gt_ptx_addresses(warp, warp->running.at->instruction, addresses);
    for (uint32_t left = access->by.mask, offset; left;) {
        uint64_t first = addresses[gt_ptx_first_lane(left)];
        const gt_ptx_block *owner = gt_ptx_owner_of(warp, first, &offset);
        gt_sim_access part = *access;
        part.by.mask = gt_ptx_lanes_in_one_memory(addresses, left);
        left &= ~part.by.mask;
        if (offset == (uint32_t)first)
            continue;
        part.target = owner->checked;
        part.shape = GT_SIM_SCATTERED;
        part.base = (uintptr_t)owner->warps->shared + offset - first;
        part.offsets = addresses;
        part.permit = NULL;
        send(warp, &part, false);
        access->by.mask &= ~part.by.mask;
    }
}

void gt_ptx_watch_access(gt_ptx_warp *warp, bool is_shared, gt_sim_access_shape shape,
                         uint64_t base, const uint64_t *offsets)
{
    const gt_ptx_op *op = warp->running.at;
    const gt_ptx_run *run = warp->block->run;
    bool is_store = op->instruction->operation == GT_PTX_OP_STORE;
    uint64_t first = base + (offsets ? offsets[gt_ptx_first_lane(warp->running.lanes)]
                                     : gt_ptx_first_lane(warp->running.lanes) *
                                           (shape == GT_SIM_CONTIGUOUS) * op->size);
    if (first - (uintptr_t)run->parameters < run->grid->parameter_size)
        return;
    gt_ptx_permits *permits = &warp->block->permits;
    gt_sim_permit granted;
    granted.size = 0;
    bool wants_permit =
        op->may_have_permit &&
        !gt_ptx_permit_for(warp->block, op, first + (is_shared ? (uintptr_t)warp->shared : 0));
    /* Every member is named, or else gcc clears the whole with a slow string instruction. */
    gt_sim_access access = {
        .by = lanes_at(warp, op->instruction, warp->running.lanes),
        .target = NULL,
        .stage = GT_SIM_SYNCHRONOUS,
        .is_value_unknown = false,
        .shape = shape,
        .size = op->size,
        .base = base,
        .offsets = offsets,
        .undefined = warp->undefined & warp->running.lanes,
        .changes = is_store ? store_changes : NULL,
        .agree = is_store ? stores_agree : NULL,
        .context = warp,
        .permit = wants_permit ? &granted : NULL,
    };
    warp->undefined &= ~access.undefined;
    if (is_shared && run->grid->cluster.x)
        send_remote_lanes(warp, &access);
    if (access.by.mask)
        send(warp, &access, is_shared);
    if (granted.size)
        permits->all[permits->granted++ % GT_PTX_PERMITS] = granted;
}

void gt_ptx_watch_generic_access(gt_ptx_warp *warp)
{
    uint64_t addresses[GT_PTX_LANES];
    uint32_t all = warp->running.lanes, shared = 0, local = 0;
    gt_ptx_addresses(warp, warp->running.at->instruction, addresses);
    GT_PTX_EACH_LANE(lane, all) {
        shared |= (uint32_t)gt_ptx_is_shared(addresses[lane]) << lane;
        local |= (uint32_t)gt_ptx_is_local(addresses[lane]) << lane;
    }
    if ((warp->running.lanes = shared))
        gt_ptx_watch_access(warp, true, GT_SIM_SCATTERED, -GT_PTX_SHARED_WINDOW, addresses);
    if ((warp->running.lanes = all & ~shared & ~local))
        gt_ptx_watch_access(warp, false, GT_SIM_SCATTERED, 0, addresses);
    warp->running.lanes = all;
}

void gt_ptx_watch_range(gt_ptx_warp *warp, unsigned lane, const gt_sim_site *site, uint64_t address,
                        size_t size)
{
    const gt_ptx_run *run = warp->block->run;
    bool is_shared = gt_ptx_is_shared(address);
    if (gt_ptx_is_local(address) ||
        address - (uintptr_t)run->parameters < run->grid->parameter_size)
        return;
    gt_sim_access access = {.by = lanes_at(warp, warp->running.at->instruction, 1U << lane),
                            .shape = GT_SIM_UNIFORM,
                            .size = size,
                            .base = address};
    access.by.site = site;
    if (is_shared) {
        uint32_t offset;
        const gt_ptx_block *owner = gt_ptx_owner_of(warp, address, &offset);
        access.target = owner->checked;
        access.base = (uintptr_t)owner->warps->shared + offset;
    }
    send(warp, &access, false);
}

static void watch_arrival(gt_ptx_warp *warp, gt_ptx_group group)
{
    gt_ptx_block *block = warp->block;
    const gt_ptx_instruction *in = group.at->instruction;
    unsigned lane = gt_ptx_first_lane(group.lanes);
    gt_sim_lanes lanes = lanes_at(warp, in, group.lanes);
    if (gt_ptx_source(warp, in, 1)->u32[lane]) {
        warp->barrier_site = &in->site;
        gt_sim_emit_arrive(&lanes, block->checked, gt_ptx_source(warp, in, 0)->u32[lane]);
        return;
    }
    gt_sim_emit_barrier_arrival(&lanes);
    /* In a function, the same instruction may have been reached by other calls. */
    if (!block->first_arrival)
        block->first_arrival = in->routine->enter ? block->run->program->prologue : group.at;
}

static bool are_all_full(const uint32_t *masks)
{
    uint32_t common = GT_PTX_ALL_LANES;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        common &= masks[lane];
    return common == GT_PTX_ALL_LANES;
}

static void watch_masks(gt_ptx_warp *warp, gt_ptx_group group, uint32_t met)
{
    const gt_ptx_instruction *in = group.at->instruction;
    const gt_ptx_register *members = in->sources[in->source_count - 1];
    const uint32_t *masks = gt_ptx_lanes_of(warp, members)->u32;
    if (met == GT_PTX_ALL_LANES &&
        (members->is_constant ? members->value == met : are_all_full(masks)))
        return;
    gt_sim_lanes lanes = lanes_at(warp, in, group.lanes);
    bool is_shuffle = in->operation == GT_PTX_OP_SHUFFLE;
    bool is_followed = gt_ptx_is_users_shuffle(in);
    gt_sim_readers readers = gt_sim_emit_warp_masks(
        &lanes, met, masks, is_shuffle ? gt_ptx_source(warp, in, 1)->u32 : NULL, is_followed);
    if (!is_followed || !(readers.of_absent | readers.of_skipper))
        return;
    gt_ptx_watch_side_effect(warp); /* only the program of a final attempt follows the value */
    warp->misled |= in->taint ? readers.of_absent : 0;
    warp->misled_by_skipper |= in->taint ? readers.of_skipper : 0;
}

/* Lanes with different member masks may run together here, but do not order each other. */
static void watch_order(gt_ptx_warp *warp, const gt_ptx_group *groups, unsigned count, uint32_t met)
{
    uint32_t left = met;
    for (const gt_ptx_group *group = groups; group < groups + count; group++) {
        const gt_ptx_instruction *in = group->at->instruction;
        const uint32_t *masks = gt_ptx_source(warp, in, in->source_count - 1)->u32;
        while (left & group->lanes) {
            unsigned lane = gt_ptx_first_lane(left & group->lanes);
            gt_sim_lanes lanes = lanes_at(warp, in, 1U << lane);
            lanes.mask |= masks[lane] & met;
            left &= ~lanes.mask;
            if (in->operation == GT_PTX_OP_WARP_BARRIER)
                gt_sim_emit_warp_barrier(&lanes);
            else
                gt_sim_emit_warp_exchange(&lanes);
        }
    }
}

void gt_ptx_watch_meeting(gt_ptx_warp *warp, const gt_ptx_group *groups, unsigned count)
{
    bool is_barrier = groups->at->instruction->traits & GT_PTX_MEETS_BLOCK;
    uint32_t met = 0;
    for (unsigned i = 0; i < count; i++)
        met |= groups[i].lanes;
    for (unsigned i = 0; i < count; i++) {
        if (is_barrier)
            watch_arrival(warp, groups[i]);
        else
            watch_masks(warp, groups[i], met);
    }
    if (!is_barrier && (warp->block->run->attempt.is_final ||
                        groups->at->instruction->operation == GT_PTX_OP_WARP_BARRIER))
        watch_order(warp, groups, count, met);
}

bool gt_ptx_watch_deadlock(gt_ptx_warp *warp, const char *what)
{
    gt_sim_lanes lanes = lanes_at(warp, warp->running.at->instruction, warp->running.lanes);
    return gt_sim_emit_warp_deadlock(&lanes, what);
}

void gt_ptx_watch_exit(gt_ptx_warp *warp)
{
    gt_sim_lanes lanes = lanes_at(warp, warp->running.at->instruction, warp->running.lanes);
    gt_sim_emit_exit(&lanes, warp->returned & lanes.mask);
    warp->returned &= ~lanes.mask;
}

void gt_ptx_watch_start(gt_ptx_block *block)
{
    const gt_sim_checked_block *last = block->checked;
    block->first_arrival = NULL;
    block->checked =
        gt_sim_emit_block_begin(block->worker->number, block->number, block->warps->shared,
                                block->rank ? block->cluster->blocks[0]->checked : NULL);
    if (block->checked == last)
        return;
    for (unsigned i = 0; i < block->permits.granted && i < GT_PTX_PERMITS; i++)
        block->permits.all[i].size = 0;
    block->permits.granted = 0;
}

void gt_ptx_watch_opening(gt_ptx_block *block, unsigned barrier)
{
    if (!block->barriers[barrier].expected) {
        block->first_arrival = NULL;
        gt_sim_emit_barrier_release(block->checked);
        return;
    }
    gt_sim_emit_phase_end(block->checked, barrier);
    GT_PTX_EACH_LANE(place, block->barriers[barrier].waiting) {
        gt_ptx_warp *warp = &block->warps[place];
        gt_sim_lanes lanes = {block->checked, warp->number, warp->alive,
                              .site = warp->barrier_site};
        gt_sim_emit_wait(&lanes, block->checked, barrier);
    }
}
