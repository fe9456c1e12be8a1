/* Runs the jobs of a plan with their fixtures, and gives each job its cases. */
#pragma once

#include "accept/acceptor.h"
#include "plan/plan.h"
#include "results/events.h"

typedef struct {
    /* Absolute paths. */
    const char *root, *build_dir, *scratch_dir, *fixture_cache_dir;
    const char *counts_dir; /* where coverage counts go, in a folder for each device; or NULL */
    const char *sanitizer;  /* compute-sanitizer, if jobs on a GPU run under it; or NULL */

    int jobs;
    double timeout; /* if not 0, it replaces every target's */
    gt_maybe retries;
    int64_t seed;
    bool fail_fast;
    gt_acceptor *acceptor;
    gt_listener listener;
} gt_schedule_options;

typedef struct gt_schedule gt_schedule;

/* Returns when every job has its cases. Teardowns may still be running, so that an interrupted
 * run can write its reports first; one that fails adds a case later. */
gt_schedule *gt_schedule_run(gt_arena *arena, gt_supervisor *supervisor, gt_plan *plan,
                             const gt_schedule_options *options);
bool gt_schedule_is_tearing_down(const gt_schedule *schedule);
/* Waits for the teardowns. Returns false and fills `err` if the run had to be stopped because
 * gputest could not write its own files. */
bool gt_schedule_finish(gt_schedule *schedule, gt_error *err);
/* Whether --fail-fast kept anything from running. */
bool gt_schedule_was_cut_short(const gt_schedule *schedule);
