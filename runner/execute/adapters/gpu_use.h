/* Judges a job's `gpu_use` by the contexts and launches that its processes recorded. */
#pragma once

#include "adapters/transcript.h"
#include "plan/plan.h"

/* The caller fills in the first part; the rest starts as zero. */
typedef struct {
    unsigned rules; /* the GT_USE_ bits that apply on this device */
    int own_gpu;
    bool counts_launches; /* so no launch record means no launch */
    bool names_cases;     /* its launches are recorded inside their cases */
    gt_cause unwatched;   /* why a process could not be watched; no id if all could */

    int64_t launches;         /* of all processes */
    bool contexts_are_hidden; /* a process launched, yet recorded no context */
    const char *unread_skip;  /* as in gt_transcript */
    uint32_t cases;           /* how many the program has, if it declares them */
} gt_gpu_use;

/* Adds a finding for each stray context. Call it before the tracker takes the transcript. */
void gt_gpu_use_take(gt_arena *arena, gt_gpu_use *use, gt_transcript *transcript);
/* Completes the job's cases, which the tracker has handed over. */
void gt_gpu_use_close(gt_arena *arena, const gt_gpu_use *use, gt_job *job);
