/* Turns the log of a build that failed into a job's result. Private to build/. */
#pragma once

#include "plan/plan.h"

/* An error; or a skip, if the simulator lacks a feature or the CPU's build cannot do without CUDA.
 */
void gt_failure_settle(gt_arena *arena, gt_job *job, const char *log);

/* A log of any length, cleaned and cut to start just before its first error. NULL gives "". */
const char *gt_failure_excerpt(gt_arena *arena, const char *log);

/* A step that Ninja reported as failed. */
typedef struct {
    gt_strings outputs;
    const char *log;
    bool is_claimed; /* a test or a program has it as its result */
} gt_failed_step;

typedef GT_LIST(gt_failed_step) gt_failed_steps;

/* Those in all that Ninja printed. Empty if Ninja itself failed: then no output can be trusted. */
gt_failed_steps gt_failure_steps(gt_arena *arena, const char *log);
