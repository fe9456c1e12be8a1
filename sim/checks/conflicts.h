/* Decides whether two conflicting accesses that nothing orders are a finding: shared-race,
 * global-race or async-hazard. */
#pragma once

#include "shadow.h"

typedef struct {
    const gt_sim_access *access;
    const gt_sim_region *region;
    unsigned lane;
    size_t offset;        /* of the granule in the region */
    const uint64_t *cell; /* its records */
    uint64_t record, earlier;
} gt_sim_conflict;

typedef enum {
    GT_SIM_CONFLICT_HANDLED,
    GT_SIM_CONFLICT_SAME_VALUE, /* a store that changes nothing */
} gt_sim_conflict_result;

gt_sim_conflict_result gt_sim_conflict_judge(const gt_sim_conflict *conflict);
/* Whether a lane's store leaves the bytes as they are, in a library's own kernel. Its algorithms
 * that work in place count on that being harmless to a load that comes later, too. */
bool gt_sim_conflict_is_rewrite(const gt_sim_access *access, unsigned lane,
                                const gt_sim_region *region);
/* Whether a cell shows that threads poll its bytes. */
bool gt_sim_conflict_is_flag(const uint64_t *cell);
/* An atomic has met the record of a plain load. */
void gt_sim_conflict_see_guard(const gt_sim_lanes *by, uint64_t load);
/* The same for a load that the cell has not kept. */
void gt_sim_conflict_see_atomic(const gt_sim_access *access);
/* Reports what only the whole launch could decide, if the attempt `counts` so far. */
void gt_sim_conflicts_end_attempt(bool counts);
