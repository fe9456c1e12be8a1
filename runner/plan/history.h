/* What earlier runs learned of each unit: its time, its cases, and which of them failed. It is
 * only a memory: a missing or damaged file is an empty history. */
#pragma once

#include "base/map.h"
#include "plan/units.h"
#include "results/results.h"

typedef struct {
    const char *key;
    double seconds;
    gt_strings cases; /* those that its program named itself */
    gt_strings failed;
    bool renewed; /* by this run */
} gt_past;

typedef struct {
    gt_arena *arena;
    gt_map by_key;
    GT_LIST(gt_past *) entries;
} gt_history;

gt_history *gt_history_load(gt_arena *arena, const char *path);
/* Reads another file, whose entries win. */
void gt_history_load_more(gt_history *history, const char *path);
/* Forgets all but what this run has learned. */
void gt_history_keep_renewed(gt_history *history);
bool gt_history_save(const gt_history *history, const char *path, gt_error *err);

/* NULL if the unit has never run. */
const gt_past *gt_history_find(const gt_history *history, const gt_unit *unit);
/* Whether a failure is on record for something that is none of `units`. */
bool gt_history_has_orphans(const gt_history *history, gt_units units);
/* Takes in the results of one job. With `is_partial`, they are only some of its cases. */
void gt_history_update(gt_history *history, const gt_unit *unit, gt_cases cases, bool is_partial);
