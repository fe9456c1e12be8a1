#include "indices.h"

#include "core/host.h"
#include "hooks.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const gt_sim_ub_index *what; /* NULL if nothing waits */
    long long index;
    gt_sim_hook_site *site;
} pending;

void gt_sim_indices_settle(void)
{
    if (!pending.what)
        return;
    char what[256];
    snprintf(what, sizeof what, "index %lld is outside an array of type %s", pending.index,
             pending.what->array->name);
    pending.what = NULL;
    gt_sim_lanes lane = gt_sim_lane_at(pending.site);
    gt_sim_emit_bad_value(&lane, GT_SIM_BAD_INDEX, what);
}

/* The lowest bit of `info` tells a signed type, and the rest the logarithm of its bits. */
static long long value_of(const gt_sim_ub_type *type, uintptr_t bits)
{
    unsigned width = 1U << type->info / 2, unused = width < 64 ? 64 - width : 0;
    return type->info & 1 ? (long long)(bits << unused) >> unused : (long long)bits;
}

void gt_sim_checked_index(const gt_sim_ub_index *what, uintptr_t index)
{
    if (!gt_sim_self.block || !gt_sim_now.thread || gt_sim_trial_is_running)
        return;
    if (pending.what && pending.what->at.line == what->at.line)
        return;
    gt_sim_indices_settle();
    const gt_sim_frame *frame = GT_SIM_THIS_FRAME;
    pending.what = what;
    pending.index = value_of(what->index, index);
    pending.site = gt_sim_hook_site_get(gt_sim_site_key(frame), frame);
    gt_sim_now.has_open_guess = true;
}

/* Rows of a shared array are often run through as one. That is safe while it stays in the array. */
static bool may_be_the_array(const gt_sim_region *region)
{
    const char *bracket = strchr(pending.what->array->name, '[');
    size_t length = bracket ? strtoull(bracket + 1, NULL, 10) : 0;
    return region && region->is_shared && (!length || region->size % length == 0);
}

static bool is_on_pending_line(const gt_sim_hook_access *access)
{
    if (pending.what &&
        gt_sim_hook_site_place(access->site).line != gt_sim_hook_site_place(pending.site).line)
        gt_sim_indices_settle();
    return pending.what != NULL;
}

void gt_sim_indices_see_access(const gt_sim_hook_access *access)
{
    if (is_on_pending_line(access) && may_be_the_array(access->region))
        pending.what = NULL;
}

/* Far outside a local or constant array lies what would be taken for a host pointer. */
bool gt_sim_indices_see_stray(const gt_sim_hook_access *access)
{
    if (!is_on_pending_line(access) ||
        gt_sim_host_memory_at(access->address).kind == GT_SIM_THREAD_DATA)
        return false;
    if (access->region)
        pending.what = NULL;
    gt_sim_indices_settle();
    return !access->region;
}
