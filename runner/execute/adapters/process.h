/* Attributes a process's output and exit status to its cases, or to the process as a whole. */
#pragma once

#include "adapters/ending.h"

typedef struct {
    gt_facts outside; /* its own result, where its cases do not account for it; else empty */
    gt_facts warnings;
    bool was_cut_short; /* it ended during a case */
} gt_process_facts;

/* Completes the facts of each attempt in the transcript. */
gt_process_facts gt_process_conclude(gt_arena *arena, gt_transcript *transcript,
                                     const gt_process_report *report);
/* For a target whose whole process is its one case. */
gt_attempt *gt_process_as_one_case(gt_arena *arena, gt_transcript *transcript,
                                   const gt_process_report *report);
