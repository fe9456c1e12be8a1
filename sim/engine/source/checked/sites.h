/* The places in a kernel's code that call a hook. One instruction is a site of its own for each
 * call of its function, so that a helper in our headers can be traced to the user's line. */
#pragma once

#include "checks/thread_permit.h"
#include "current.h"
#include "source/frames.h"

typedef enum {
    GT_SIM_READ,
    GT_SIM_WRITE,
    GT_SIM_ATOMIC_UPDATE,
    GT_SIM_ATOMIC_WRITE,
    /* An atomic counts as reading a flag only once the launch has run a fence. */
    GT_SIM_UNFENCED_UPDATE,
    GT_SIM_UNFENCED_WRITE,
    GT_SIM_USES
} gt_sim_use;

typedef struct gt_sim_hook_site {
    uintptr_t key;
    /* The bytes that it last used, during this launch. Unless `is_checked`, they are none of the
     * checkers' concern. */
    uintptr_t start;
    size_t size;
    bool is_checked;
    gt_sim_region *region; /* the last that it used, during this launch */

    gt_sim_thread_permit permits[GT_SIM_WRITE + 1]; /* by use */

    /* What the checkers are shown, for each use that it may turn out to make. */
    struct gt_sim_shown_site {
        gt_sim_site site;
        struct gt_sim_hook_site *owner;
    } as[GT_SIM_USES];

    struct gt_sim_hook_site *next, *next_used;
    bool is_used, has_location;
    bool is_atomic_type; /* it lies in a C++ library's atomic operation */
    gt_sim_location location;

    bool copies_bytes; /* for alignment.c */
    /* For copies.c: */
    uint64_t unwritten_reads;
    uintptr_t copies_to; /* the key of the site that stores what it loads */
    bool uses_value;

    gt_sim_trace trace;
} gt_sim_hook_site;

enum { GT_SIM_SITE_BUCKETS = 4096 };
/* None is NULL once gt_sim_hook_sites_open has run. */
GT_SIM_HIDDEN extern gt_sim_hook_site *gt_sim_site_buckets[GT_SIM_SITE_BUCKETS];

/* `frame` is that of the hook which the site called. */
static inline uintptr_t gt_sim_site_key(const gt_sim_frame *frame)
{
    return gt_sim_frame_pc(frame) + (gt_sim_frame_pc(gt_sim_frame_caller(frame)) << 20);
}

static inline gt_sim_hook_site **gt_sim_site_bucket(uintptr_t key)
{
    return &gt_sim_site_buckets[(key ^ key >> 18) % GT_SIM_SITE_BUCKETS];
}

void gt_sim_hook_sites_open(void);
/* Finds or makes the site, puts it first in its bucket, and counts it as used. */
gt_sim_hook_site *gt_sim_hook_site_get(uintptr_t key, const gt_sim_frame *frame);
/* For a hook that lies several calls deep in our headers, in a thread whose stack ends at `top`. */
gt_sim_hook_site *gt_sim_hook_site_deep(const gt_sim_frame *frame, uintptr_t top);

/* Its line in the user's code; no file if it has none. */
gt_sim_place gt_sim_hook_site_place(gt_sim_hook_site *site);
/* The running thread, at a site. */
gt_sim_lanes gt_sim_lane_at(gt_sim_hook_site *site);

void gt_sim_hook_sites_end_launch(void);
