#include "handles.h"

#include "core/report.h"
#include "state.h"

#include <string.h>

enum { KEPT_CLOSED = 256, LOWEST_ADDRESS = 4096 };

/* It lies just before its object. */
typedef struct gt_sim_handle {
    _Alignas(max_align_t) const gt_sim_handle_kind *kind; /* NULL while closed */
    struct gt_sim_handle *next_free;
} gt_sim_handle;

void *gt_sim_handle_open(gt_sim_handle_kind *kind)
{
    gt_sim_handle *handle = NULL;
    gt_sim_lock();
    if (kind->free_count > KEPT_CLOSED) {
        handle = kind->oldest_free;
        kind->oldest_free = handle->next_free;
        kind->free_count--;
    }
    gt_sim_unlock();
    if (!handle)
        handle = gt_sim_alloc(sizeof *handle + kind->size);
    *handle = (gt_sim_handle){.kind = kind};
    return memset(handle + 1, 0, kind->size);
}

bool gt_sim_handle_is_open(const gt_sim_handle_kind *kind, const void *object)
{
    return (uintptr_t)object >= LOWEST_ADDRESS && ((const gt_sim_handle *)object - 1)->kind == kind;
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
