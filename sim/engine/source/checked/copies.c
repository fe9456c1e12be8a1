#include "copies.h"

#include "checks/lanes.h"
#include "checks/uninit.h"
#include "checks/written.h"
#include "core/host.h"
#include "trial.h"

enum { MOST_CARRIED = 4 };

/* Unwritten values that the running thread has loaded, to store them as they are. */
static struct {
    uintptr_t to; /* the key of the site that will */
    size_t size;
} carried[MOST_CARRIED];
static unsigned carried_count;

static void carry(const gt_sim_hook_access *access)
{
    uintptr_t to = access->site->copies_to;
    const gt_sim_hook_access *last = &gt_sim_last_store;
    /* gcc announces the store of `a = b` before the load, if they are structs. */
    if (last->site && last->site->key == to) {
        if (last->size == access->size)
            gt_sim_written_mark(gt_sim_tracked_region(last->region),
                                last->address - last->region->start, last->size, false);
    } else if (carried_count < MOST_CARRIED) {
        carried[carried_count].to = to;
        carried[carried_count++].size = access->size;
        gt_sim_now.has_open_guess = true;
    }
}

bool gt_sim_copies_take(const gt_sim_hook_access *store)
{
    for (unsigned i = 0; i < carried_count; i++) {
        if (carried[i].to == store->site->key && carried[i].size == store->size) {
            carried[i] = carried[--carried_count];
            return true;
        }
    }
    return false;
}

/* A sum with zero looks like a copy too, so a site is tried again, ever less often. */
static bool only_copies(const gt_sim_hook_access *access)
{
    gt_sim_hook_site *site = access->site;
    uint64_t count = ++site->unwritten_reads;
    if (!site->uses_value && (count & (count - 1)) == 0)
        site->copies_to = gt_sim_trial_find_copy(access);
    site->uses_value |= !site->copies_to;
    return !site->uses_value;
}

/* Our cooperative primitives move whole tiles, of which the caller may have set only a part. */
static bool is_in_primitive(const gt_sim_hook_access *access)
{
    return access->region->is_shared &&
           gt_sim_trace_passes(&access->site->trace, 1, "/gputest/source/cub_");
}

void gt_sim_copies_see_unwritten(const gt_sim_hook_access *access)
{
    gt_sim_access event = gt_sim_event_of(access);
    if (gt_sim_count_unwritten(gt_sim_tracked_region(access->region),
                               access->address - access->region->start,
                               access->size) < access->size ||
        is_in_primitive(access))
        return;
    bool is_copied = only_copies(access);
    if (gt_sim_trial_is_running)
        return;
    if (is_copied) {
        carry(access);
        return;
    }
    if (!gt_sim_can_fork)
        gt_sim_uninit_downgrade(
            "this is no defect if the value is only copied, which sim cannot tell on this system");
    gt_sim_emit_undefined_use(&event.by,
                              gt_sim_undefined_load(&event, gt_sim_first_lane(event.by.mask)));
}

void gt_sim_copies_settle(void)
{
    carried_count = 0;
}
