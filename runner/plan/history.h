/* Each unit's time, cases and failures in earlier runs. It is only a cache: a missing or damaged
 * file is an empty history. */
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
} gt_history_entry;

typedef struct {
    gt_arena *arena;
    gt_map by_key;
    GT_LIST(gt_history_entry *) entries;
} gt_history;

gt_history *gt_history_load(gt_arena *arena, const char *path);
/* Reads another file, whose entries win. */
void gt_history_load_more(gt_history *history, const char *path);
/* Drops the entries that this run has not updated. */
void gt_history_keep_renewed(gt_history *history);
bool gt_history_save(const gt_history *history, const char *path, gt_error *err);

/* NULL if the unit has never run. */
const gt_history_entry *gt_history_find(const gt_history *history, const gt_unit *unit);
/* Whether a failure is recorded for a unit that is no longer among `units`. */
bool gt_history_has_orphans(const gt_history *history, gt_units units);
/* Records the results of one job. With `is_partial`, they are only some of its cases. */
void gt_history_update(gt_history *history, const gt_unit *unit, gt_cases cases, bool is_partial);
