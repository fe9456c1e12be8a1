/* One thread's access, as the race checker remembers it in 64 bits:
 *
 *     pending (1) | time (33) | rank (10) | site (15) | agreed (1) | strength (2) | kind (2)
 *
 * A time belongs to one block, and a block's times rise whenever its threads synchronise. Times are
 * kept in the position that they have here, so an access was made before a time if its record is
 * the lesser number. 0 is no access. */
#pragma once

#include "sites.h"

enum {
    GT_SIM_RECORD_KIND = 3, /* a gt_sim_access_kind */
    GT_SIM_RECORD_WRITES = GT_SIM_STORE | GT_SIM_ATOMIC,
    /* Strong in PTX's sense. Two that are also wide never race; for the rest, ask the sites. */
    GT_SIM_RECORD_STRONG = 1 << 2,
    GT_SIM_RECORD_WIDE = 1 << 3,
    /* A store of the value that another thread has stored, or that was there. Or a volatile load of
     * bytes that are polled, which makes them a flag. */
    GT_SIM_RECORD_AGREED = 1 << 4,
    GT_SIM_SITE_SHIFT = 5,
    GT_SIM_RANK_SHIFT = GT_SIM_SITE_SHIFT + GT_SIM_SITE_BITS,
    GT_SIM_TIME_SHIFT = GT_SIM_RANK_SHIFT + 10,
};

#define GT_SIM_TICK (UINT64_C(1) << GT_SIM_TIME_SHIFT)
/* An asynchronous access that has not completed, and so is before nothing. */
#define GT_SIM_RECORD_PENDING (UINT64_C(1) << 63)

/* The bits in which records of the same sort agree. They are 0 for a plain load. */
#define GT_SIM_RECORD_CLASS (GT_SIM_RECORD_KIND | GT_SIM_RECORD_STRONG | GT_SIM_RECORD_PENDING)

static inline unsigned gt_sim_record_rank(uint64_t record)
{
    return (record >> GT_SIM_RANK_SHIFT) % GT_SIM_MAX_BLOCK_THREADS;
}

static inline gt_sim_access_kind gt_sim_record_kind(uint64_t record)
{
    return (gt_sim_access_kind)(record & GT_SIM_RECORD_KIND);
}

static inline unsigned gt_sim_record_site_number(uint64_t record)
{
    return (record >> GT_SIM_SITE_SHIFT) % (1 << GT_SIM_SITE_BITS);
}

/* May be NULL. */
static inline gt_sim_site_state *gt_sim_record_site(uint64_t record)
{
    return gt_sim_site_state_numbered(gt_sim_record_site_number(record));
}
