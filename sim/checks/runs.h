/* The race check's short cut for lanes that lie side by side, in cells that no other thread has
 * used in a way that could race. It keeps the records that races.c would. */
#pragma once

#include "shadow.h"

/* For a plain access of one granule for each lane. `record` is lane 0's, and all before `floor` is
 * ordered before it. Returns the lanes that are left. */
uint32_t gt_sim_runs_check(const gt_sim_access *access, uint32_t lanes, gt_sim_cursor *cursor,
                           uint64_t record, unsigned shift, uint64_t floor);
