#include "trial.h"

#include "access.h"
#include "core/host.h"
#include "uninit.h"

#include <string.h>

enum { MOST_TRIALS = 1000, MOST_ACCESSES = 64 };

bool gt_sim_trial_is_running;

static unsigned char mark;
static gt_sim_access stores[MOST_ACCESSES];
static unsigned store_count, access_count;

static bool holds_mark(const gt_sim_access *store)
{
    for (size_t i = 0; i < store->size; i++) {
        if (((const unsigned char *)store->address)[i] != mark)
            return false;
    }
    return true;
}

void gt_sim_trial_end(void)
{
    uintptr_t key = 0;
    for (unsigned i = 0; i < store_count && !key; i++)
        key = holds_mark(&stores[i]) ? stores[i].site->key : 0;
    gt_sim_copy_answer(&key, sizeof key);
}

void gt_sim_trial_see_access(const gt_sim_access *access)
{
    if (++access_count == MOST_ACCESSES)
        gt_sim_trial_end();
    if (access->use == GT_SIM_WRITE) {
        stores[store_count++] = *access;
        gt_sim_uninit_mark(access->region, access->address - access->region->start, access->size,
                           true);
    } else if (gt_sim_is_unwritten(access)) { /* or a sum of many would be the one mark */
        memset((void *)access->address, mark, access->size);
    }
}

uintptr_t gt_sim_trial_find_copy(const gt_sim_access *access)
{
    /* As numbers of any type one is negative and one positive, so no min or max keeps both. */
    static const unsigned char marks[] = {0xA5, 0x3C};
    static unsigned trials;
    uintptr_t keys[sizeof marks];
    if (++trials > MOST_TRIALS)
        return access->site->copies_to;
    for (size_t i = 0; i < sizeof marks; i++) {
        if (gt_sim_copy_start(&keys[i], sizeof keys[i])) {
            const gt_sim_access *last = gt_sim_last_write();
            gt_sim_trial_is_running = gt_sim_has_business = true;
            mark = marks[i];
            if (last)
                stores[store_count++] = *last;
            memset((void *)access->address, mark, access->size);
            return 0;
        }
        if (!keys[i] || keys[i] != keys[0])
            return 0;
    }
    return keys[0];
}
