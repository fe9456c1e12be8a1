/* The parts into which a program's annotations divide its allocations. Bytes that are in no part
 * have no restriction. The caller holds gt_sim_lock. */
#pragma once

#include "debuginfo/places.h"

typedef enum { GT_SIM_PART_UNUSED, GT_SIM_PART_LIVE, GT_SIM_PART_FREED } gt_sim_part_state;

typedef struct {
    uintptr_t first, end;
    gt_sim_part_state state;
    /* Of the suballocation, of which later ones may have left only some bytes. */
    uintptr_t start;
    size_t size;
    unsigned forbidden; /* bit i stands for gt_sim_access_kind i */
    char name[48];
    gt_sim_trace registered_by, freed_by;
} gt_sim_part;

/* Makes these bytes one part, in place of whatever they were. `size` is not 0. */
gt_sim_part *gt_sim_part_add(uintptr_t start, size_t size, gt_sim_part_state state);
void gt_sim_parts_remove(uintptr_t start, size_t size);
/* Any part that has one of these bytes, or NULL. */
gt_sim_part *gt_sim_part_find(uintptr_t start, size_t size);
