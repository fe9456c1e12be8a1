#include "announce.h"

#include "memory.h"
#include "watch.h"

/* `first` is the address of one of the lanes, which are all in the same memory. */
static uint32_t send(gt_ptx_warp *warp, gt_sim_access *access, uint64_t first)
{
    const gt_ptx_run *run = warp->block->run;
    if (gt_ptx_is_local(first) || first - (uintptr_t)run->parameters < run->grid->parameter_size)
        return 0;
    if (gt_ptx_is_shared(first)) {
        uint32_t offset;
        const gt_ptx_block *owner = gt_ptx_owner_of(warp, first, &offset);
        access->target = owner->checked;
        access->base += (uintptr_t)owner->warps->shared + offset - first;
        if (access->stage == GT_SIM_ISSUED && access->by.site->flags & GT_SIM_SITE_ASYNC_PROXY)
            gt_sim_emit_proxy_read(access);
    }
    uint32_t unwritten = gt_sim_emit_access(access);
    gt_ptx_heed_restart(warp);
    GT_PTX_EACH_LANE(lane, unwritten) {
        if (!gt_sim_undefined_load(access, lane))
            unwritten &= ~(1U << lane);
    }
    return unwritten;
}

uint32_t gt_ptx_announce(gt_ptx_warp *warp, const gt_sim_access *access, const uint64_t *addresses)
{
    uint32_t unwritten = 0;
    for (uint32_t left = access->by.mask; left;) {
        gt_sim_access part = *access;
        part.shape = GT_SIM_SCATTERED;
        part.offsets = addresses;
        part.by.mask = gt_ptx_lanes_in_one_memory(addresses, left);
        unwritten |= send(warp, &part, addresses[gt_ptx_first_lane(left)]);
        left &= ~part.by.mask;
    }
    return unwritten;
}

uint32_t gt_ptx_announce_range(gt_ptx_warp *warp, const gt_sim_access *access, uint64_t address)
{
    gt_sim_access whole = *access;
    whole.shape = GT_SIM_UNIFORM;
    whole.base = address;
    return send(warp, &whole, address);
}

static bool changes(const gt_sim_access *access, unsigned lane, const void *bytes)
{
    return memcmp((const char *)access->context + lane * access->size, bytes, access->size) != 0;
}

static bool agree(const gt_sim_access *access, unsigned lane, unsigned other)
{
    return !changes(access, lane, (const char *)access->context + other * access->size);
}

void gt_ptx_set_stored_values(gt_sim_access *access, const void *values)
{
    access->changes = changes;
    access->agree = agree;
    access->context = values;
}

void gt_ptx_announce_for_warp(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned count,
                              size_t size, const uint64_t *addresses, const void *values)
{
    gt_sim_access access = {.by = gt_ptx_watched_lanes(warp, in, gt_ptx_first_lanes(count)),
                            .size = size};
    if (values)
        gt_ptx_set_stored_values(&access, values);
    gt_ptx_announce(warp, &access, addresses);
    access.by.mask = GT_PTX_ALL_LANES;
    gt_sim_emit_warp_exchange(&access.by);
}
