/* Vector clocks over all threads of a grid. A clock gives a time for each thread, and stands for
 * what that thread did before then.
 *
 * A grid has millions of threads, so a clock is an immutable radix tree whose nodes are shared and
 * counted. Joining two costs as much as they differ. NULL is the empty clock. A clock belongs to
 * one system thread. */
#pragma once

#include <stdint.h>

typedef struct gt_sim_clock gt_sim_clock;

/* What some lanes of a warp know of their own block. */
typedef struct {
    uint32_t block, warp, lanes;
    uint64_t block_time, warp_time, lane_time;
} gt_sim_clock_seed;

gt_sim_clock *gt_sim_clock_make(const gt_sim_clock_seed *seed);
/* Makes `*to` at least `from`, which the caller still owns. */
void gt_sim_clock_join(gt_sim_clock **to, gt_sim_clock *from);
/* Makes `*to` equal `from`, which the caller still owns. */
void gt_sim_clock_assign(gt_sim_clock **to, gt_sim_clock *from);

/* The latest time that it has for any of these lanes of a warp. */
uint64_t gt_sim_clock_get(const gt_sim_clock *clock, uint32_t block, unsigned warp, uint32_t lanes);
