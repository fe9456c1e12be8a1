/* What a case's recent runs show. */
#pragma once

#include "history/journal.h"

typedef struct {
    const gt_track *track;
    bool is_flaky;
    bool is_gone;                   /* a later run of the whole project did not have it */
    const gt_sample *failing_since; /* NULL unless it failed when it last ran */
    const gt_sample *slower_since;  /* NULL unless it got slower */
    const char *slowdown;           /* such as "2.4 times the work" */
} gt_trend;
typedef GT_LIST(gt_trend) gt_trends;

/* One for each case that has runs, in the journal's order. */
gt_trends gt_trends_find(gt_arena *arena, const gt_journal *journal);
/* Whether its latest runs pass and fail by turns. A build that broke does not count. */
bool gt_track_alternates(const gt_track *track);
