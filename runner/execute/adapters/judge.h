/* Gives a case its status and cause, from what it reported and how its process ended. */
#pragma once

#include "adapters/transcript.h"
#include "process/supervisor.h"

typedef struct {
    const gt_ending *ending;
    bool through_shell;
    double timeout;
    const char *output;    /* shortened */
    const char *complaint; /* from gt_watch_close */
    gt_cause stop_cause;   /* what to say if it was stopped */
} gt_process_report;

/* Judges the process as one case, into `attempt`, which holds what it recorded. */
void gt_judge_process(gt_arena *arena, const gt_process_report *report, gt_attempt *attempt);
/* Judges one of the process's cases, whether it ended or was cut short. */
void gt_judge_attempt(gt_arena *arena, const gt_process_report *report, gt_attempt *attempt);
/* Fails the case for the deepest of its findings that are errors, unless its own cause is deeper.
 */
void gt_judge_findings(gt_case *result);
