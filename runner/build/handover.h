/* Hands the jobs whose builds have ended to whoever runs them, while the other builds go on. */
#pragma once

#include "plan/plan.h"

typedef struct {
    void (*take)(void *context, gt_jobs jobs);
    void *context;
    gt_jobs ready;
} gt_handover;

/* The build must not touch the job again. For both of these, `handover` may be NULL. */
void gt_handover_add(gt_arena *arena, gt_handover *handover, gt_job *job);
/* Call it before waiting for a compiler. If there is never a need to, all jobs start together, so
 * that the slowest can go first. */
void gt_handover_flush(gt_handover *handover);
