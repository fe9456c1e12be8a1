/* Programs that are too big for the simulator. It ends one that exceeds its budget of steps, but a
 * time limit may come first, and then its `progress` records tell that from a hang. */
#pragma once

#include "adapters/transcript.h"
#include "process/supervisor.h"

typedef struct {
    double started, limit; /* in seconds; the first by gt_system_now */
    bool is_checked, is_counted;
} gt_timed_process;

/* If the process or one of its cases ran out of time while the simulator was making progress,
 * rewrites the transcript and `ending` as if the simulator had skipped it. Then adds to each such
 * skip how far it had come. */
void gt_too_slow_judge(gt_arena *arena, gt_transcript *transcript, gt_ending *ending,
                       gt_timed_process process);

/* For a process on `sim` that has still timed out: what is known of where it was. It has no id. */
gt_cause gt_too_slow_explain_timeout(gt_arena *arena, const gt_transcript *transcript,
                                     gt_timed_process process);
