#include "shared.h"

#include "core/lock.h"
#include "core/report.h"
#include "hooks.h"
#include "sites.h"

#include <stdlib.h>
#include <string.h>

struct gt_sim_shared_snapshot {
    size_t count; /* of the variables that were in use */
    char bytes[];
};

static gt_sim_region *dynamic;
static gt_sim_checked_launch *launch;
static gt_sim_shared_variable *used;

static gt_sim_region *make(size_t size)
{
    gt_sim_region *region = gt_sim_region_allocate(size ? size : 1, false);
    if (!region)
        gt_sim_fatal("out of address space for shared memory");
    region->is_shared = true;
    return region;
}

void *gt_sim_checked_shared(size_t size)
{
    gt_sim_region *region = make(size);
    if (gt_sim_self.block && gt_sim_now.thread)
        region->declared =
            gt_sim_lane_at(gt_sim_hook_site_deep(GT_SIM_THIS_FRAME, gt_sim_stack_top())).site;
    return region->allocated;
}

void *gt_sim_checked_dynamic_shared(void)
{
    if (!gt_sim_now.sees_all) /* all files must agree on its address */
        return gt_sim_dynamic_shared();
    gt_sim_lock();
    if (!dynamic) {
        dynamic = make(GT_SIM_MAX_SHARED);
        dynamic->is_dynamic = true;
    }
    gt_sim_unlock();
    return dynamic->allocated;
}

gt_sim_space gt_sim_checked_space_of(const void *address)
{
    const gt_sim_region *region = gt_sim_region_near((uintptr_t)address);
    return region && region->is_shared ? GT_SIM_SHARED_SPACE : gt_sim_space_of(address);
}

void gt_sim_shared_begin_launch(gt_sim_checked_launch *new_launch)
{
    launch = new_launch;
    gt_sim_checked_dynamic_shared();
    if (dynamic)
        dynamic->size = launch->grid->shared;
}

void gt_sim_shared_use(gt_sim_region *region)
{
    for (size_t i = 0; i < launch->shared_count; i++) {
        if (used[i].offset == region->start)
            return;
    }
    launch->shared = used = gt_sim_realloc(used, (launch->shared_count + 1) * sizeof *used);
    used[launch->shared_count++] = (gt_sim_shared_variable){
        region->start, region->size, region->is_dynamic, .declared = region->declared};
    if (gt_sim_now.sees_all)
        memset(region->allocated, 0, region->size);
}

void gt_sim_shared_begin_block(void)
{
    for (size_t i = 0; i < launch->shared_count; i++)
        memset((void *)used[i].offset, 0, used[i].size);
}

gt_sim_shared_snapshot *gt_sim_shared_save_all(void)
{
    size_t size = 0;
    for (size_t i = 0; i < launch->shared_count; i++)
        size += used[i].size;
    gt_sim_shared_snapshot *snapshot = gt_sim_realloc(NULL, sizeof *snapshot + size);
    snapshot->count = launch->shared_count;
    char *at = snapshot->bytes;
    for (size_t i = 0; i < launch->shared_count; at += used[i++].size)
        memcpy(at, (void *)used[i].offset, used[i].size);
    return snapshot;
}

void gt_sim_shared_restore_all(gt_sim_shared_snapshot *snapshot)
{
    const char *at = snapshot->bytes;
    for (size_t i = 0; i < snapshot->count; at += used[i++].size)
        memcpy((void *)used[i].offset, at, used[i].size);
    for (size_t i = snapshot->count; i < launch->shared_count; i++)
        memset((void *)used[i].offset, 0, used[i].size);
    free(snapshot);
}
