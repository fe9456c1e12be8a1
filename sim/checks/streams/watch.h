/* Keeps the pages of pinned, managed and registered memory protected while work that uses them is
 * in flight, so that an access by the host faults, whatever compiled it. A page that cannot be
 * protected, since it holds other data too, is left to the hooks in checked host code.
 * The caller holds gt_sim_lock. */
#pragma once

#include "buffers.h"

/* Whether the host has yet to wait for it. */
static inline bool gt_sim_op_is_in_flight(const gt_sim_op *op)
{
    return !gt_sim_epoch_is_awaited(op->epoch) && !op->raced_with_host;
}

/* Whether to use page protection at all. It is asked before pages are protected. */
void gt_sim_watch_start(bool (*can_protect)(void));

/* The page's history has changed. */
void gt_sim_watch_note(gt_sim_buffer *buffer, size_t page);
/* Brings the protection up to date where it was changed or lifted. */
void gt_sim_watch_update(void);
/* The same after the host has waited for work. */
void gt_sim_watch_update_awaited(void);
/* While a host function runs, what is not before it stays protected. `after` is NULL at its end. */
void gt_sim_watch_for_host_function(const gt_sim_vclock *after);
/* Before device work, whose faults on protected pages must come to us. */
void gt_sim_watch_prepare(void);
/* Before the buffer is closed. */
void gt_sim_watch_forget(gt_sim_buffer *buffer);

/* Each lifts the protection until the next update: of one page, and of those around it too. The
 * first two return false if the page was not ours to protect. */
bool gt_sim_watch_lift_page(gt_sim_buffer *buffer, size_t page);
bool gt_sim_watch_lift_around(gt_sim_buffer *buffer, size_t page);
/* Whether reading the page would have been allowed. */
bool gt_sim_watch_allows_reads(const gt_sim_buffer *buffer, size_t page);

/* A system call fails on a protected page, and does not fault. This keeps its bytes unprotected,
 * and returns what gt_sim_watch_resume needs. */
int gt_sim_watch_suspend(uintptr_t start, uintptr_t end);
void gt_sim_watch_resume(int suspension);

/* Bit `page % 64` is set if some page with that number is in use and not protected. It may be read
 * without the lock. */
extern _Atomic uint64_t gt_sim_unprotected_pages;
