#include "buffers.h"

#include "core/report.h"
#include "runtime/allocations.h"

#include <search.h>
#include <stdlib.h>

struct gt_sim_registered_span gt_sim_registered_span = {UINTPTR_MAX, 0};

static void *tree;
static gt_sim_buffer *last_opened;

static int copy_number(const gt_sim_buffer *buffer)
{
    return buffer->allocation.kind == GT_SIM_DEVICE_VARIABLE ? buffer->allocation.device : 0;
}

/* Ranges that overlap are equal, but for the copies of a variable. */
static int compare(const void *left, const void *right)
{
    const gt_sim_buffer *a = left, *b = right;
    if (gt_sim_buffer_end(a) <= gt_sim_buffer_start(b))
        return -1;
    return gt_sim_buffer_end(b) <= gt_sim_buffer_start(a) ? 1 : copy_number(a) - copy_number(b);
}

static gt_sim_buffer *find(gt_sim_allocation allocation)
{
    gt_sim_buffer **found = tfind(&(gt_sim_buffer){.allocation = allocation}, &tree, compare);
    return found ? *found : NULL;
}

gt_sim_buffer *gt_sim_buffer_find_in(uintptr_t start, size_t size)
{
    return find((gt_sim_allocation){.start = (char *)start, .size = size});
}

gt_sim_buffer *gt_sim_buffer_find(uintptr_t address)
{
    return gt_sim_buffer_find_in(address, 1);
}

static void extend_registered_span(const gt_sim_buffer *buffer)
{
    if (gt_sim_buffer_start(buffer) < gt_sim_registered_span.start)
        gt_sim_registered_span.start = gt_sim_buffer_start(buffer);
    if (gt_sim_buffer_end(buffer) > gt_sim_registered_span.end)
        gt_sim_registered_span.end = gt_sim_buffer_end(buffer);
}

static gt_sim_buffer *add(gt_sim_allocation allocation)
{
    gt_sim_buffer *added = gt_sim_alloc(sizeof *added);
    added->allocation = allocation;
    added->first_page = gt_sim_buffer_start(added) / GT_SIM_PAGE * GT_SIM_PAGE;
    added->history.page_count = gt_sim_buffer_page(added, gt_sim_buffer_end(added) - 1) + 1;
    if (!tsearch(added, &tree, compare))
        gt_sim_fatal("out of memory");
    if (allocation.kind == GT_SIM_REGISTERED_MEMORY)
        extend_registered_span(added);
    return added;
}

gt_sim_buffer *gt_sim_buffer_open(uintptr_t address, int device)
{
    const gt_sim_buffer *last = last_opened;
    if (last && address - gt_sim_buffer_start(last) < last->allocation.size &&
        (last->allocation.kind != GT_SIM_DEVICE_VARIABLE || last->allocation.device == device))
        return last_opened;
    gt_sim_allocation allocation;
    if (!gt_sim_allocations_find((const void *)address, &allocation))
        return NULL;
    if (allocation.kind == GT_SIM_DEVICE_VARIABLE)
        allocation.device = device;
    last_opened = find(allocation);
    if (!last_opened)
        last_opened = add(allocation);
    return last_opened;
}

void gt_sim_buffer_close(gt_sim_buffer *buffer)
{
    last_opened = NULL;
    tdelete(buffer, &tree, compare);
    gt_sim_history_clear(&buffer->history, NULL);
    gt_sim_op_release(buffer->stream_ordered);
    free(buffer);
}
