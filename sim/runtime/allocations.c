#include "allocations.h"

#include "core/report.h"
#include "observer.h"
#include "storage.h"
#include "work_observer.h"

#include <search.h>
#include <stdlib.h>

enum { KINDS = GT_SIM_MANAGED_VARIABLE + 1 };

/* Entries are in a search tree, and in a list that can be changed while it is walked. */
typedef struct table_entry {
    gt_sim_allocation allocation; /* first, so that an entry is also a key */
    struct table_entry *next, **link;
    void *attachment;
} table_entry;

static void *tree;
static table_entry *entries;
static size_t used[GT_SIM_MAX_DEVICES][KINDS];
static size_t charged[GT_SIM_MAX_DEVICES];
static _Atomic size_t shared_with_host;

/* Ranges that overlap are equal. */
static int compare(const void *left, const void *right)
{
    const gt_sim_allocation *a = left, *b = right;
    if ((uintptr_t)a->start < (uintptr_t)b->start)
        return (uintptr_t)b->start - (uintptr_t)a->start < a->size ? 0 : -1;
    return (uintptr_t)a->start - (uintptr_t)b->start < b->size ? 0 : 1;
}

static table_entry *find(const void *start, size_t size)
{
    table_entry **found = tfind(&(gt_sim_allocation){(char *)start, .size = size}, &tree, compare);
    return found ? *found : NULL;
}

static void insert(gt_sim_allocation allocation)
{
    static unsigned long long last_id;
    allocation.context = gt_sim_context_on(allocation.device);
    allocation.id = ++last_id;
    table_entry *added = gt_sim_alloc(sizeof *added);
    *added = (table_entry){allocation, entries, &entries, NULL};
    if (entries)
        entries->link = &added->next;
    entries = added;
    if (!tsearch(added, &tree, compare))
        gt_sim_fatal("out of memory");
    used[allocation.device][allocation.kind] += allocation.size;
    shared_with_host += gt_sim_is_shared_with_host(allocation.kind);
}

static void erase(table_entry *old)
{
    gt_sim_allocation allocation = old->allocation;
    if (gt_sim_work_checks)
        gt_sim_work_checks->release(&allocation);
    shared_with_host -= gt_sim_is_shared_with_host(allocation.kind);
    tdelete(old, &tree, compare);
    *old->link = old->next;
    if (old->next)
        old->next->link = old->link;
    free(old->attachment);
    free(old);
    used[allocation.device][allocation.kind] -= allocation.size;
    bool was_checked = gt_sim_checks && gt_sim_checks->give(allocation.start);
    if (!was_checked && allocation.kind < GT_SIM_REGISTERED_MEMORY)
        gt_sim_storage_free(allocation.start, allocation.size);
}

size_t gt_sim_allocations_used(gt_sim_memory_kind kind)
{
    gt_sim_lock();
    size_t bytes = used[gt_sim_current_device()][kind];
    gt_sim_unlock();
    return bytes;
}

bool gt_sim_allocations_share_with_host(void)
{
    return shared_with_host;
}

size_t gt_sim_allocations_available(void)
{
    return gt_sim_settings_get()->memory - gt_sim_allocations_used(GT_SIM_DEVICE_MEMORY) -
           gt_sim_allocations_used(GT_SIM_ARRAY_MEMORY) - charged[gt_sim_current_device()];
}

bool gt_sim_allocations_charge(size_t size)
{
    gt_sim_lock();
    bool fits = size <= gt_sim_allocations_available();
    charged[gt_sim_current_device()] += fits ? size : 0;
    gt_sim_unlock();
    return fits;
}

void gt_sim_allocations_refund(int device, size_t size)
{
    gt_sim_lock();
    charged[device] -= size;
    gt_sim_unlock();
}

void *gt_sim_allocate(gt_sim_memory_kind kind, size_t size, unsigned flags)
{
    bool on_device = kind == GT_SIM_DEVICE_MEMORY || kind == GT_SIM_ARRAY_MEMORY;
    gt_sim_lock();
    char *start = on_device && size > gt_sim_allocations_available() ? NULL
                  : gt_sim_checks ? gt_sim_checks->take(kind, size)
                                  : gt_sim_storage_alloc(size);
    if (start)
        insert((gt_sim_allocation){start, size, kind, gt_sim_current_device(), .flags = flags});
    gt_sim_unlock();
    return start;
}

void *gt_sim_allocate_on(int device, size_t size, unsigned flags)
{
    int current = gt_sim_current_device();
    gt_sim_set_current_device(device);
    void *start = gt_sim_allocate(GT_SIM_DEVICE_MEMORY, size, flags);
    gt_sim_set_current_device(current);
    return start;
}

bool gt_sim_allocations_add(gt_sim_allocation allocation)
{
    gt_sim_lock();
    bool is_new = !find(allocation.start, allocation.size);
    if (is_new)
        insert(allocation);
    if (is_new && gt_sim_checks)
        gt_sim_checks->add(&allocation);
    gt_sim_unlock();
    return is_new;
}

bool gt_sim_release(gt_sim_memory_kind kind, const void *start)
{
    gt_sim_lock();
    table_entry *found = find(start, 1);
    bool matches = found && found->allocation.start == start && found->allocation.kind == kind;
    if (matches)
        erase(found);
    gt_sim_unlock();
    return matches;
}

void gt_sim_allocations_reset(const gt_sim_gpu_context *context)
{
    gt_sim_lock();
    for (table_entry *at = entries, *next; at; at = next) {
        next = at->next;
        if (at->allocation.context == context && at->allocation.kind < GT_SIM_MAPPED_MEMORY &&
            !gt_sim_is_stream_ordered(&at->allocation))
            erase(at);
    }
    gt_sim_unlock();
}

void gt_sim_allocations_announce(void)
{
    gt_sim_lock();
    for (const table_entry *at = entries; at; at = at->next)
        gt_sim_checks->add(&at->allocation);
    gt_sim_unlock();
}

void **gt_sim_allocations_attachment(const void *address)
{
    table_entry *holder = find(address, 1);
    return holder ? &holder->attachment : NULL;
}

bool gt_sim_allocations_find(const void *address, gt_sim_allocation *found)
{
    gt_sim_lock();
    const table_entry *holder = find(address, 1);
    if (holder)
        *found = holder->allocation;
    gt_sim_unlock();
    return holder;
}
