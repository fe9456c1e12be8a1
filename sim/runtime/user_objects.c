#include "user_objects.h"

#include "core/report.h"
#include "handles.h"

#include <stdatomic.h>
#include <stdlib.h>

struct CUuserObject_st {
    cudaHostFn_t destroy;
    void *data;
    _Atomic uint64_t references, held_by_graphs; /* the first includes the second */
};

struct gt_sim_held_object {
    cudaUserObject_t object;
    uint64_t count;
};

static gt_sim_handle_kind object_kind = {.size = sizeof(struct CUuserObject_st)};

static bool is_count(unsigned count)
{
    return count && count <= INT_MAX;
}

static bool is_open(cudaUserObject_t object)
{
    return gt_sim_handle_is_open(&object_kind, object);
}

static bool caller_has(cudaUserObject_t object, unsigned count)
{
    return count <= object->references - object->held_by_graphs;
}

static void release(cudaUserObject_t object, uint64_t count)
{
    if (atomic_fetch_sub(&object->references, count) != count)
        return;
    gt_sim_run_callback(object->destroy, object->data);
    gt_sim_handle_close(&object_kind, object);
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                 unsigned int count, unsigned int flags)
{
    GT_SIM_ENTER_IDLE(object && destroy && is_count(count) &&
                      flags == cudaUserObjectNoDestructorSync);
    *object = gt_sim_handle_open(&object_kind);
    **object = (struct CUuserObject_st){destroy, data, count, 0};
    return cudaSuccess;
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned int count)
{
    GT_SIM_ENTER_IDLE(is_open(object) && is_count(count));
    object->references += count;
    return cudaSuccess;
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned int count)
{
    GT_SIM_ENTER_IDLE(is_open(object) && is_count(count) && caller_has(object, count));
    release(object, count);
    return cudaSuccess;
}

static struct gt_sim_held_object *find(const gt_sim_held_objects *held, cudaUserObject_t object)
{
    for (size_t i = 0; i < held->count; i++) {
        if (held->items[i].object == object)
            return &held->items[i];
    }
    return NULL;
}

cudaError_t gt_sim_objects_hold(gt_sim_held_objects *held, cudaUserObject_t object, unsigned count,
                                bool moves)
{
    GT_SIM_ENTER_IDLE(is_open(object) && is_count(count) && (!moves || caller_has(object, count)));
    struct gt_sim_held_object *entry = find(held, object);
    if (!entry) {
        held->items = gt_sim_realloc(held->items, (held->count + 1) * sizeof *entry);
        entry = &held->items[held->count++];
        *entry = (struct gt_sim_held_object){object, 0};
    }
    entry->count += count;
    object->references += moves ? 0 : count;
    object->held_by_graphs += count;
    return cudaSuccess;
}

static void drop(gt_sim_held_objects *held, struct gt_sim_held_object *entry, uint64_t count)
{
    cudaUserObject_t object = entry->object;
    if ((entry->count -= count) == 0)
        *entry = held->items[--held->count];
    object->held_by_graphs -= count;
    release(object, count);
}

cudaError_t gt_sim_objects_drop(gt_sim_held_objects *held, cudaUserObject_t object, unsigned count)
{
    struct gt_sim_held_object *entry = find(held, object);
    GT_SIM_ENTER_IDLE(entry && count && count <= entry->count);
    drop(held, entry, count);
    return cudaSuccess;
}

gt_sim_held_objects gt_sim_objects_copy(gt_sim_held_objects held)
{
    for (size_t i = 0; i < held.count; i++) {
        held.items[i].object->references += held.items[i].count;
        held.items[i].object->held_by_graphs += held.items[i].count;
    }
    held.items = held.count ? gt_sim_duplicate(held.items, held.count * sizeof *held.items) : NULL;
    return held;
}

void gt_sim_objects_drop_all(gt_sim_held_objects *held)
{
    while (held->count)
        drop(held, held->items, held->items->count);
    free(held->items);
    held->items = NULL;
}
