/* Tracks one job's cases across its processes. Usually there is one; more are started to list the
 * cases, to continue after a crash, to confirm a failure or to retry it, and to try the
 * alternatives of a `choices` record. */
#pragma once

#include "adapters/adapter.h"
#include "adapters/ending.h"
#include "plan/plan.h"

typedef struct gt_tracker gt_tracker;

/* The tracker, and all that is given to it, must live in `scratch` or longer. */
gt_tracker *gt_tracker_open(gt_arena *scratch, gt_job *job, int retries);

/* Whether a process should be started. If it should run only some cases, `*wanted` gets their
 * names, a line each; otherwise NULL. */
bool gt_tracker_next(gt_tracker *tracker, const char **wanted);
/* GT_CHOICE_VARIABLE for that process. */
int gt_tracker_choice(const gt_tracker *tracker);
void gt_tracker_take(gt_tracker *tracker, gt_transcript *transcript,
                     const gt_process_report *report);

/* Gives the job its cases, in `arena`. Any that have not run are skipped for `stop_cause`, which
 * has no id unless the run is being stopped. Paths inside `root` are made relative to it. */
void gt_tracker_close(gt_tracker *tracker, gt_arena *arena, const char *root, gt_cause stop_cause);
