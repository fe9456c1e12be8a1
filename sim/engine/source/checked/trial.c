#include "trial.h"

#include "checks/written.h"
#include "core/host.h"

#include <string.h>

enum { MOST_TRIALS = 1000, MOST_ACCESSES = 64 };

bool gt_sim_trial_is_running;

static unsigned char marker;
static gt_sim_hook_access stores[MOST_ACCESSES];
static unsigned store_count, access_count;

static bool holds_marker(const gt_sim_hook_access *store)
{
    for (size_t i = 0; i < store->size; i++) {
        if (((const unsigned char *)store->address)[i] != marker)
            return false;
    }
    return true;
}

void gt_sim_trial_end(void)
{
    uintptr_t key = 0;
    for (unsigned i = 0; i < store_count && !key; i++)
        key = holds_marker(&stores[i]) ? stores[i].site->key : 0;
    gt_sim_child_answer(&key, sizeof key);
}

void gt_sim_trial_see_access(const gt_sim_hook_access *access)
{
    if (++access_count == MOST_ACCESSES)
        gt_sim_trial_end();
    gt_sim_region *region = gt_sim_tracked_region(access->region);
    size_t offset = access->address - region->start;
    if (access->use == GT_SIM_WRITE) {
        stores[store_count++] = *access;
        gt_sim_written_mark(region, offset, access->size, true);
    } else if (gt_sim_count_unwritten(region, offset, access->size) == access->size) {
        /* Otherwise a sum of many would equal the one marker. */
        memset((void *)access->address, marker, access->size);
    }
}

uintptr_t gt_sim_trial_find_copy(const gt_sim_hook_access *access)
{
    /* As numbers of any type one is negative and one positive, so no min or max keeps both. */
    static const unsigned char markers[] = {0xA5, 0x3C};
    static unsigned trials;
    uintptr_t keys[sizeof markers];
    if (++trials > MOST_TRIALS)
        return access->site->copies_to;
    for (size_t i = 0; i < sizeof markers; i++) {
        if (gt_sim_child_start(&keys[i], sizeof keys[i])) {
            gt_sim_on_abort(gt_sim_trial_end);
            gt_sim_trial_is_running = gt_sim_now.has_open_guess = true;
            marker = markers[i];
            if (gt_sim_last_store.site)
                stores[store_count++] = gt_sim_last_store;
            memset((void *)access->address, marker, access->size);
            return 0;
        }
        if (!keys[i] || keys[i] != keys[0])
            return 0;
    }
    return keys[0];
}
