/* Checks the host's own accesses, and those of host functions, against the work in flight. */
#pragma once

#include "watch.h"

void gt_sim_stream_host_start(void);

/* Says what the calling thread runs from now on; NULL for the program's own code. */
void gt_sim_stream_host_enter(const gt_sim_task *task, const gt_sim_op *op);

/* For a free by the host. The caller holds gt_sim_lock. */
void gt_sim_stream_host_frees(gt_sim_buffer *buffer);

/* For a block of the C library's heap, which may be registered. */
void gt_sim_stream_host_frees_heap(uintptr_t start, size_t size);

/* For the hooks in checked host code, which see what page protection cannot. */
void gt_sim_stream_host_check(uintptr_t address, size_t size, bool is_write);

static inline void gt_sim_stream_host_access(uintptr_t address, size_t size, bool is_write)
{
    uint64_t pages = atomic_load_explicit(&gt_sim_unprotected_pages, memory_order_relaxed);
    if (pages && (pages >> address / GT_SIM_PAGE % 64 & 1 || size > sizeof(max_align_t)))
        gt_sim_stream_host_check(address, size, is_write);
}

/* For a front end that runs a library's device code on the host, where nobody knows its stream.
 * `predicate` says whether the caller is such code. It counts as a wait for all work. */
void gt_sim_stream_host_excuse(bool (*predicate)(void));
void gt_sim_stream_host_await_all(void);
