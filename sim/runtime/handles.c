#include "handles.h"

#include "core/report.h"
#include "state.h"

#include <string.h>

enum { QUARANTINE_SIZE = 256, LOWEST_ADDRESS = 4096 };

/* It lies just before its object. */
typedef struct gt_sim_handle {
    _Alignas(max_align_t) const gt_sim_handle_kind *kind; /* NULL while closed */
    struct gt_sim_handle *next_free;
    int device;
    unsigned generation; /* of the device's context */
} gt_sim_handle;

static _Atomic unsigned generations[GT_SIM_MAX_DEVICES];

void *gt_sim_handle_open(gt_sim_handle_kind *kind)
{
    gt_sim_handle *handle = NULL;
    gt_sim_lock();
    if (kind->free_count > QUARANTINE_SIZE) {
        handle = kind->oldest_free;
        kind->oldest_free = handle->next_free;
        kind->free_count--;
    }
    gt_sim_unlock();
    if (!handle)
        handle = gt_sim_alloc(sizeof *handle + kind->size);
    int device = gt_sim_current_device();
    *handle = (gt_sim_handle){.kind = kind, .device = device, .generation = generations[device]};
    return memset(handle + 1, 0, kind->size);
}

bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object)
{
    if ((uintptr_t)object < LOWEST_ADDRESS)
        return false;
    const gt_sim_handle *handle = (const gt_sim_handle *)object - 1;
    return handle->kind == kind &&
           (!kind->in_context || handle->generation == generations[handle->device]);
}

int gt_sim_handle_device(const void *object)
{
    return ((const gt_sim_handle *)object - 1)->device;
}

void gt_sim_handles_reset(int device)
{
    generations[device]++;
}

void gt_sim_handle_close(gt_sim_handle_kind *kind, void *object)
{
    gt_sim_handle *handle = (gt_sim_handle *)object - 1;
    handle->kind = NULL;
    gt_sim_lock();
    *(kind->free_count++ ? &kind->newest_free->next_free : &kind->oldest_free) = handle;
    kind->newest_free = handle;
    gt_sim_unlock();
}
