/* What the checker of streams knows of each allocation. The caller holds gt_sim_lock. */
#pragma once

#include "history.h"

typedef struct {
    gt_sim_allocation allocation;
    uintptr_t first_page;
    gt_sim_history history;
    gt_sim_op *stream_ordered;      /* its last allocation or free in a stream, or NULL */
    struct gt_sim_window **windows; /* see watch.h */
} gt_sim_buffer;

/* The buffer that holds `address`, or NULL for pageable memory. Each device has its own copy of a
 * variable, and so its own buffer. */
gt_sim_buffer *gt_sim_buffer_open(uintptr_t address, int device);
/* The same if work has used it. It allocates nothing. */
gt_sim_buffer *gt_sim_buffer_find(uintptr_t address);
/* Any such buffer among these bytes. */
gt_sim_buffer *gt_sim_buffer_find_in(uintptr_t start, size_t size);
void gt_sim_buffer_close(gt_sim_buffer *buffer);

/* It spans all buffers of registered memory that there have been, and may be read without the lock.
 */
extern struct gt_sim_registered_span {
    _Atomic uintptr_t start, end;
} gt_sim_registered_span;

static inline uintptr_t gt_sim_buffer_start(const gt_sim_buffer *buffer)
{
    return (uintptr_t)buffer->allocation.start;
}

static inline uintptr_t gt_sim_buffer_end(const gt_sim_buffer *buffer)
{
    return gt_sim_buffer_start(buffer) + buffer->allocation.size;
}

static inline size_t gt_sim_buffer_page(const gt_sim_buffer *buffer, uintptr_t address)
{
    return (address - buffer->first_page) / GT_SIM_PAGE;
}

static inline uintptr_t gt_sim_buffer_address(const gt_sim_buffer *buffer, size_t page)
{
    return buffer->first_page + page * GT_SIM_PAGE;
}

/* The part of the bytes from `at` to `end` that lies in the page of `at`. */
static inline gt_sim_byte_use gt_sim_bytes_in_page(uintptr_t at, uintptr_t end)
{
    uintptr_t page = at / GT_SIM_PAGE * GT_SIM_PAGE;
    return (gt_sim_byte_use){.first = (uint16_t)(at - page),
                             .end =
                                 (uint16_t)(end - page < GT_SIM_PAGE ? end - page : GT_SIM_PAGE)};
}

static inline uintptr_t gt_sim_next_page(uintptr_t address)
{
    return (address | (GT_SIM_PAGE - 1)) + 1;
}
