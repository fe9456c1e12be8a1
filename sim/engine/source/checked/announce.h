/* An access as a hook sees it, and the event that it becomes. */
#pragma once

#include "sites.h"

typedef struct {
    uintptr_t address;
    size_t size;
    gt_sim_use use;
    gt_sim_hook_site *site;
    gt_sim_region *region; /* that holds it or is next to it, or NULL */
} gt_sim_hook_access;

/* A store is announced before its value is known. */
static inline gt_sim_access gt_sim_event_of(const gt_sim_hook_access *access)
{
    gt_sim_access event = {gt_sim_now.thread->lane, .shape = GT_SIM_UNIFORM, .size = access->size,
                           .base = access->address, .is_value_unknown = true};
    gt_sim_use use = access->use;
    if (use >= GT_SIM_ATOMIC_UPDATE && !gt_sim_now.has_fenced)
        use += GT_SIM_UNFENCED_UPDATE - GT_SIM_ATOMIC_UPDATE;
    event.by.site = &access->site->as[use].site;
    if (access->region && access->region->is_shared)
        event.target = event.by.block;
    return event;
}

/* The region in which the checkers keep the state of these bytes: for shared memory, the running
 * block's own. */
gt_sim_region *gt_sim_tracked_region(gt_sim_region *region);

/* The running thread's last access to device memory if that was a store; otherwise it has no site.
 */
GT_SIM_HIDDEN extern gt_sim_hook_access gt_sim_last_store;
