#include "flights.h"

#include "core/report.h"
#include "registers.h"
#include "watch.h"

#include <stdlib.h>

/* Groups whose sources have been read, and whose writes nothing has waited for. */
enum { MOST_UNWRITTEN_GROUPS = 64 };

static gt_ptx_flight *add(gt_ptx_flight_list *list, gt_ptx_warp *warp, const gt_ptx_instruction *in,
                          uint32_t lanes, size_t size)
{
    gt_ptx_flight *flight = gt_sim_realloc(NULL, size);
    *flight = (gt_ptx_flight){.warp = warp, .instruction = in, .by.mask = lanes};
    if (warp->block->checked)
        flight->by = gt_ptx_watched_lanes(warp, in, lanes);
    *(list->first ? &list->last->next : &list->first) = flight;
    return list->last = flight;
}

void *gt_ptx_flight_in_group(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t lanes,
                             gt_ptx_group_kind kind, size_t size)
{
    gt_ptx_queue *queue = &gt_ptx_waits_of(warp)->queues[kind];
    gt_ptx_flight *flight = add(&queue->flights, warp, in, lanes, size);
    flight->number = queue->issued++;
    memcpy(flight->groups, queue->committed, sizeof flight->groups);
    return flight;
}

void *gt_ptx_flight_to_barrier(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t lanes,
                               const gt_ptx_block *owner, const uint64_t *barrier, size_t size)
{
    gt_ptx_flight *flight = add(&warp->block->cluster->signalling, warp, in, lanes, size);
    flight->barrier = barrier;
    flight->barrier_owner = owner;
    return flight;
}

/* Lands some lanes of the flight that follows `before`, which may be NULL. Returns the flight that
 * is then before the next. */
static gt_ptx_flight *land(gt_ptx_flight_list *list, gt_ptx_flight *before, uint32_t lanes)
{
    gt_ptx_flight **link = before ? &before->next : &list->first, *flight = *link;
    if (lanes & flight->by.mask)
        flight->land(flight, lanes & flight->by.mask);
    if (flight->by.mask &= ~lanes)
        return flight;
    *link = flight->next;
    if (list->last == flight)
        list->last = before;
    free(flight);
    return before;
}

static gt_ptx_flight *after(const gt_ptx_flight_list *list, const gt_ptx_flight *before)
{
    return before ? before->next : list->first;
}

void gt_ptx_commit_group(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes)
{
    uint32_t *committed = gt_ptx_waits_of(warp)->queues[kind].committed;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        committed[lane] += lanes >> lane & 1;
}

static uint32_t lanes_due(const gt_ptx_queue *queue, const gt_ptx_flight *flight, unsigned left)
{
    uint32_t due = 0;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        due |= (uint32_t)(queue->committed[lane] - flight->groups[lane] > left) << lane;
    return due;
}

void gt_ptx_await_groups(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, unsigned left)
{
    gt_ptx_queue *queue = &gt_ptx_waits_of(warp)->queues[kind];
    gt_ptx_flight *before = NULL;
    for (gt_ptx_flight *flight;
         (flight = after(&queue->flights, before)) && (lanes &= lanes_due(queue, flight, left));)
        before = land(&queue->flights, before, lanes);
}

void gt_ptx_await_reads(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, unsigned left)
{
    gt_ptx_await_groups(warp, kind, lanes, left + MOST_UNWRITTEN_GROUPS);
    const gt_ptx_queue *queue = &gt_ptx_waits_of(warp)->queues[kind];
    for (gt_ptx_flight *flight = queue->flights.first; flight; flight = flight->next) {
        if (flight->read && flight->by.mask & lanes & lanes_due(queue, flight, left))
            flight->read(flight);
    }
}

void gt_ptx_land_earlier(gt_ptx_warp *warp, gt_ptx_group_kind kind, uint32_t lanes, uint64_t count)
{
    gt_ptx_flight_list *list = &gt_ptx_waits_of(warp)->queues[kind].flights;
    gt_ptx_flight *before = NULL;
    for (gt_ptx_flight *flight; (flight = after(list, before)) && flight->number < count;)
        before = land(list, before, lanes);
}

bool gt_ptx_land_one(gt_ptx_cluster *cluster, const uint64_t *barrier)
{
    gt_ptx_flight_list *list = &cluster->signalling;
    for (gt_ptx_flight *before = NULL, *flight; (flight = after(list, before)); before = flight) {
        if (flight->barrier == barrier) {
            land(list, before, GT_PTX_ALL_LANES);
            return true;
        }
    }
    return false;
}

void gt_ptx_land_all(gt_ptx_block *block)
{
    gt_ptx_flight_list *list = &block->cluster->signalling;
    for (gt_ptx_flight *before = NULL, *flight; (flight = after(list, before));) {
        bool is_due = flight->warp->block == block || flight->barrier_owner == block;
        before = land(list, before, is_due ? GT_PTX_ALL_LANES : 0);
    }
    for (unsigned i = 0; i < block->warp_count; i++) {
        for (unsigned kind = 0; kind < GT_PTX_GROUP_KINDS; kind++)
            gt_ptx_land_earlier(&block->warps[i], kind, GT_PTX_ALL_LANES, UINT64_MAX);
    }
}

static void drop(gt_ptx_flight_list *list)
{
    for (gt_ptx_flight *flight; (flight = list->first); free(flight))
        list->first = flight->next;
}

void gt_ptx_drop_flights(gt_ptx_cluster *cluster)
{
    drop(&cluster->signalling);
    for (size_t i = 0; i < cluster->warp_count; i++) {
        for (unsigned kind = 0; kind < GT_PTX_GROUP_KINDS; kind++)
            drop(&cluster->warps[i].queues[kind].flights);
    }
}

void gt_ptx_run_take_ticket(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_fill(warp, in->results[0], gt_ptx_waits_of(warp)->queues[GT_PTX_PRODUCTS].issued, mask);
}

void gt_ptx_run_check_ticket(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_flight *oldest = gt_ptx_waits_of(warp)->queues[GT_PTX_PRODUCTS].flights.first;
    if (!oldest || gt_ptx_source(warp, in, 0)->u32[gt_ptx_first_lane(mask)] <= oldest->number)
        return;
    gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
    gt_sim_emit_bad_value(&lanes, GT_SIM_UNFINISHED_SUM,
                          "this uses the sums of a wgmma that may not have finished");
    gt_ptx_heed_restart(warp);
}
