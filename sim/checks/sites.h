/* The places in a kernel's code that access memory. One instruction is a site of its own for each
 * call of its function, so that a helper in our headers can be traced to the user's line. */
#pragma once

#include "findings.h"
#include "regions.h"
#include "source/frames.h"

typedef struct gt_sim_site {
    uintptr_t key;
    /* The bytes that it last used, during this launch. No cells: they need no checks. */
    uintptr_t start;
    size_t size;
    size_t words; /* the whole ones among them, if they have cells */
    gt_sim_cell *cells;
    uint8_t *written;
    const uint64_t *floor; /* accesses to them that came before this need no second look */
    uint64_t mark;         /* its part of an access's record: see order.h */
    gt_sim_region *region; /* the last that it used, during this launch */

    struct gt_sim_site *next, *next_used;
    bool is_used, has_place;
    bool is_atomic_type; /* it lies in a C++ library's atomic operation */
    gt_sim_place place;

    bool copies_bytes; /* for alignment.c */
    /* For races.c: */
    bool is_guard; /* it reads what the thread then changes atomically */
    struct gt_sim_suspicion *suspicion;
    /* For uninit.c: */
    uint64_t unwritten_reads;
    uintptr_t copies_to; /* the key of the site that stores what it loads */
    bool uses_value, reads_too_early, unwritten_is_shared;
    gt_sim_finding *unwritten;

    gt_sim_trace trace;
} gt_sim_site;

enum { GT_SIM_SITE_BUCKETS = 4096 };
/* None is NULL once gt_sim_sites_open has run. */
GT_SIM_HIDDEN extern gt_sim_site *gt_sim_site_buckets[GT_SIM_SITE_BUCKETS];
/* The site that each instruction was last, which is found sooner; likewise never NULL. */
GT_SIM_HIDDEN extern gt_sim_site *gt_sim_site_guesses[GT_SIM_SITE_BUCKETS];
/* Those that the running launch has used, linked by `next_used`. */
extern gt_sim_site *gt_sim_used_sites;

/* `frame` is that of the hook which the site called. */
static inline uintptr_t gt_sim_site_key(const gt_sim_frame *frame)
{
    return gt_sim_frame_pc(frame) + (gt_sim_frame_pc(gt_sim_frame_caller(frame)) << 20);
}

static inline gt_sim_site **gt_sim_site_bucket(uintptr_t key)
{
    return &gt_sim_site_buckets[(key ^ key >> 18) % GT_SIM_SITE_BUCKETS];
}

void gt_sim_sites_open(void);
/* Finds or makes the site, puts it first in its bucket, and counts it as used. */
gt_sim_site *gt_sim_site_get(uintptr_t key, const gt_sim_frame *frame);
/* The site of a record. NULL in a program with more sites than a record can tell apart. */
gt_sim_site *gt_sim_site_of(uint64_t record);

/* Its line in the user's code, or failing that the kernel's. `site` may be NULL. */
gt_sim_place gt_sim_site_place(gt_sim_site *site);

/* Whether its line mentions something volatile, and whether that is in a `while` or `do` loop. */
typedef enum { GT_SIM_PLAIN, GT_SIM_VOLATILE, GT_SIM_WAITS } gt_sim_volatility;
gt_sim_volatility gt_sim_site_volatility(gt_sim_site *site);
bool gt_sim_sites_have_volatile(void);

/* Has each site look its bytes up again. */
void gt_sim_sites_forget_bytes(void);
void gt_sim_sites_end_launch(void);
