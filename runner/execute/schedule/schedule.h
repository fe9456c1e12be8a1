/* Runs the jobs of a plan with their fixtures, and gives each job its cases. */
#pragma once

#include "accept/acceptor.h"
#include "plan/plan.h"
#include "results/events.h"

typedef enum { GT_ROLE_TEST, GT_ROLE_SETUP, GT_ROLE_TEARDOWN } gt_role;

/* Lets a caller start processes in its own way. gputest leaves the files of those in place. */
typedef struct {
    /* Returns false if gputest is to start it after all. Otherwise it counts as having passed.
     * `job` is NULL for a fixture. A process that only lists cases is not offered. */
    bool (*take)(void *context, gt_role role, const gt_job *job, const gt_child_options *process);
    void *context;
} gt_takeover;

typedef struct {
    /* Absolute paths. */
    const char *root, *build_dir, *scratch_dir, *fixture_cache_dir;
    const char *counts_dir; /* where coverage counts go, in a folder for each device; or NULL */
    const char *sanitizer;  /* compute-sanitizer, if jobs on a GPU run under it; or NULL */

    int jobs;
    double timeout; /* if not 0, it replaces every target's */
    gt_maybe retries;
    int64_t seed;
    int repeat;   /* how often each job runs; 0 is once */
    int schedule; /* of `sim`, in the first of those runs; 0 for its usual way */
    bool fail_fast;
    gt_acceptor *acceptor;
    gt_listener listener;
    gt_takeover takeover; /* may be zeroed */
} gt_schedule_options;

typedef struct gt_schedule gt_schedule;

gt_schedule *gt_schedule_open(gt_arena *arena, gt_supervisor *supervisor, gt_plan *plan,
                              const gt_schedule_options *options);
/* Starts jobs whose programs are built, on half of the slots, while the build goes on. For a
 * gt_handover whose context is the schedule. */
void gt_schedule_admit(void *schedule, gt_jobs jobs);
/* Call it when the build has failed as a whole. */
void gt_schedule_cancel(gt_schedule *schedule);
/* Starts the other jobs, and returns when every job has its cases. Teardowns may still be running,
 * so that an interrupted run can write its reports first; one that fails adds a case later. */
void gt_schedule_run(gt_schedule *schedule);
bool gt_schedule_is_tearing_down(const gt_schedule *schedule);
/* Waits for the teardowns. Returns false and fills `err` if the run had to be stopped because
 * gputest could not write its own files. */
bool gt_schedule_finish(gt_schedule *schedule, gt_error *err);
/* Whether --fail-fast kept anything from running. */
bool gt_schedule_was_cut_short(const gt_schedule *schedule);
