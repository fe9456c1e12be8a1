#include "shared.h"

#include "hooks.h"
#include "threads.h"

#include <stdlib.h>
#include <string.h>

struct gt_sim_shared_snapshot {
    size_t count; /* of the regions that were in use */
    char bytes[];
};

static gt_sim_region *dynamic;
static gt_sim_region **used;
static size_t used_count;

static gt_sim_region *make(size_t size)
{
    gt_sim_region *region = gt_sim_region_make(size ? size : 1, false);
    if (!region)
        gt_sim_fatal("out of address space for shared memory");
    region->is_shared = true;
    return region;
}

void *gt_sim_checked_shared(size_t size)
{
    gt_sim_region *region = make(size);
    if (gt_sim_self.block && gt_sim_now.thread)
        gt_sim_trace_frames(&region->made, GT_SIM_THIS_FRAME, gt_sim_stack_top());
    return region->given;
}

void *gt_sim_checked_dynamic_shared(void)
{
    if (!gt_sim_now.sees_all) /* all files must agree on its address */
        return gt_sim_dynamic_shared();
    gt_sim_lock();
    if (!dynamic)
        dynamic = make(GT_SIM_MAX_SHARED);
    gt_sim_unlock();
    return dynamic->given;
}

gt_sim_space gt_sim_checked_space_of(const void *address)
{
    const gt_sim_region *region = gt_sim_region_near((uintptr_t)address);
    return region && region->is_shared ? GT_SIM_SHARED_SPACE : gt_sim_space_of(address);
}

bool gt_sim_shared_is_dynamic(const gt_sim_region *region)
{
    return region == dynamic;
}

void gt_sim_shared_begin_launch(size_t dynamic_size)
{
    used_count = 0;
    gt_sim_checked_dynamic_shared();
    if (dynamic && dynamic->size != dynamic_size) {
        gt_sim_region_unshadow(dynamic);
        dynamic->size = dynamic_size;
    }
}

static void reset(const gt_sim_region *region)
{
    memset(region->given, 0, region->size);
    memset(region->written, 0, gt_sim_region_words(region));
}

void gt_sim_shared_use(gt_sim_region *region)
{
    for (size_t i = 0; i < used_count; i++) {
        if (used[i] == region)
            return;
    }
    used = gt_sim_realloc(used, (used_count + 1) * sizeof *used);
    used[used_count++] = region;
    gt_sim_region_shadow(region);
    if (gt_sim_now.sees_all)
        reset(region);
}

void gt_sim_shared_begin_block(void)
{
    for (size_t i = 0; i < used_count; i++)
        reset(used[i]);
}

static size_t shadow_size(const gt_sim_region *region)
{
    return (size_t)(region->written + gt_sim_region_words(region) - (uint8_t *)region->cells);
}

gt_sim_shared_snapshot *gt_sim_shared_save_all(void)
{
    size_t size = 0;
    for (size_t i = 0; i < used_count; i++)
        size += used[i]->size + shadow_size(used[i]);
    gt_sim_shared_snapshot *snapshot = gt_sim_realloc(NULL, sizeof *snapshot + size);
    snapshot->count = used_count;
    char *at = snapshot->bytes;
    for (size_t i = 0; i < used_count; i++) {
        const gt_sim_region *region = used[i];
        memcpy(at, region->given, region->size);
        memcpy(at + region->size, region->cells, shadow_size(region));
        at += region->size + shadow_size(region);
    }
    return snapshot;
}

void gt_sim_shared_restore_all(gt_sim_shared_snapshot *snapshot)
{
    const char *at = snapshot->bytes;
    for (size_t i = 0; i < used_count; i++) {
        const gt_sim_region *region = used[i];
        if (i < snapshot->count) {
            memcpy(region->given, at, region->size);
            memcpy(region->cells, at + region->size, shadow_size(region));
            at += region->size + shadow_size(region);
        } else {
            memset(region->given, 0, region->size);
            memset(region->cells, 0, shadow_size(region));
        }
    }
    free(snapshot);
}
