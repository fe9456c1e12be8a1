/* The bytes of global memory that a checked launch has used, for checks between launches. */
#pragma once

#include "permit.h"
#include "runtime/allocation.h"

/* One kind of access to one stretch of an allocation. */
typedef struct {
    uintptr_t start; /* a multiple of GT_SIM_FOOTPRINT_BYTES; the same one may come again */
    gt_sim_access_kind kind;
    bool is_sync;          /* atomic, volatile, or with a memory order */
    bool launch_releases;  /* the launch ran a fence or a release of device scope */
    const uint64_t *bytes; /* bit i % 64 of word i / 64 stands for the byte at start + i */
    /* One of the instructions that did it; gt_sim_site_place, in sites.h, gives its line later. */
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
    /* By blocks of a dependent launch that had not yet waited for the kernel before it. These come
     * first, and their bytes come again among the rest. */
    bool is_early;
} gt_sim_footprint;

typedef struct {
    /* Asked when a launch first uses an allocation, from any worker. Recording takes time. */
    bool (*wants)(gt_sim_memory_kind kind);
    /* Called as the launch ends, on the thread that ran it, in an order that is the same on
     * every run. */
    void (*see)(const gt_sim_footprint *footprint);
} gt_sim_footprint_listener;

void gt_sim_footprint_listen(const gt_sim_footprint_listener *listener);

/* The rest is for the checks themselves. */

struct gt_sim_region;
typedef struct gt_sim_footprint_map gt_sim_footprint_map;

/* Where a site's accesses to a region are recorded in this attempt; NULL if nobody wants them. Call
 * it under gt_sim_lock. */
gt_sim_footprint_map *gt_sim_footprint_open(struct gt_sim_region *region, const gt_sim_site *site);
/* Any worker may call these two. */
const gt_sim_marks *gt_sim_footprint_marks(const gt_sim_footprint_map *map);
void gt_sim_footprint_add(gt_sim_footprint_map *map, const gt_sim_access *access, uint32_t lanes);
/* For a block that `is_early`, as well. It takes gt_sim_lock. */
void gt_sim_footprint_add_early(struct gt_sim_region *region, const gt_sim_access *access,
                                uint32_t lanes);
/* Forgets all, after telling the listener if `counts`. */
void gt_sim_footprint_end_attempt(bool counts, bool launch_releases);
