/* Bulk copies and wgmma read shared memory through the async proxy, which sees plain stores only
 * after a proxy fence. PTX lets that fence stand in the writer or in the reader, so one by any
 * thread of the block is taken to do. */
#include "describe.h"
#include "shadow.h"

void gt_sim_emit_proxy_fence(const gt_sim_lanes *lanes)
{
    lanes->block->proxy_fenced = gt_sim_block_fresh_time(lanes->block);
}

/* The record of the last write to a byte, or 0. */
static uint64_t last_write_at(const gt_sim_shadow *shadow, size_t offset)
{
    const gt_sim_chunk *chunk = shadow->chunks[offset / GT_SIM_CHUNK_SIZE];
    if (!chunk || !chunk->lines)
        return 0;
    size_t granule = offset % GT_SIM_CHUNK_SIZE >> chunk->shift;
    return gt_sim_slot_get(chunk->lines[granule / GT_SIM_LINE_CELLS].slots[GT_SIM_LAST_WRITE],
                           granule % GT_SIM_LINE_CELLS);
}

static bool is_unfenced(uint64_t write, const gt_sim_checked_block *block)
{
    const gt_sim_site_state *state = gt_sim_record_site(write);
    return write >= block->start && write >= block->proxy_fenced && state &&
           !(state->site->flags & GT_SIM_SITE_ASYNC) &&
           gt_sim_record_block(write) == (uint32_t)block->number;
}

static void report(const gt_sim_lanes *by, uint64_t write, const gt_sim_region *region,
                   size_t offset)
{
    if (!gt_sim_may_report(GT_SIM_ASYNC_HAZARD))
        return;
    gt_sim_place written = gt_sim_site_state_place(gt_sim_record_site(write));
    gt_sim_finding *finding =
        gt_sim_finding_open(GT_SIM_ASYNC_HAZARD, gt_sim_lanes_place(by), written);
    if (!finding)
        return;
    gt_sim_finding_say(finding,
                       "this asynchronous read may not see a write at offset %zu of %s, since no "
                       "proxy fence lies between them",
                       offset, gt_sim_region_name(region).text);
    gt_sim_finding_add_lane(finding, by, gt_sim_first_lane(by->mask));
    gt_sim_finding_point(finding, "the write is", written);
    gt_sim_finding_add_origin(finding, region);
    gt_sim_finding_close(finding, "put fence.proxy.async after the writes, and before the barrier "
                                  "that hands them over");
}

/* One byte in each 16 of the first lane's stands for all. */
void gt_sim_emit_proxy_read(const gt_sim_access *access)
{
    uintptr_t address = gt_sim_lane_address(access, gt_sim_first_lane(access->by.mask));
    const gt_sim_region *region = gt_sim_access_region_near(access, address);
    if (!region || !region->shadow || !gt_sim_region_holds(region, address, access->size))
        return;
    for (size_t first = address - region->start, at = first; at < first + access->size; at += 16) {
        uint64_t write = last_write_at(region->shadow, at);
        if (is_unfenced(write, access->target)) {
            report(&access->by, write, region, at);
            return;
        }
    }
}
