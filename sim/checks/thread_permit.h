/* For an engine that runs one thread at a time and cannot restart, whose sites are
 * GT_SIM_SITE_UNALIGNED and have no library's frames: a cheaper form of gt_sim_emit_access for
 * plain loads and stores. */
#pragma once

#include "permit.h"
#include "regions.h"

/* It serves one site until the launch ends. */
typedef struct {
    uintptr_t start;
    size_t size; /* 0 for no permit */
    gt_sim_region *region;
    const struct gt_sim_shadow *shadow;
    const gt_sim_checked_block *target;
    const gt_sim_marks *marks;
    uint64_t tag;
} gt_sim_thread_permit;

/* For the site and the region of an event that has just been sent. */
gt_sim_thread_permit gt_sim_thread_permit_for(const gt_sim_access *access);

/* `size` is a power of two, up to 16. Returns false, having done nothing that matters, if the whole
 * event must be sent. */
bool gt_sim_try_thread_access(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                              bool is_store, uintptr_t address, size_t size);
/* The same for 4 bytes, and quicker. */
bool gt_sim_try_word_load(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                          uintptr_t address);
bool gt_sim_try_word_store(const gt_sim_thread_permit *permit, const gt_sim_lanes *thread,
                           uintptr_t address);
