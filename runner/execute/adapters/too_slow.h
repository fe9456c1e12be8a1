/* Programs that are too big for the simulator. It ends one that exceeds its budget of steps, but a
 * time limit may come first, and then its `progress` records tell that from a hang. */
#pragma once

#include "adapters/transcript.h"
#include "process/supervisor.h"

/* If the process or one of its cases ran out of time while the simulator was making progress,
 * rewrites the transcript and `ending` as if the simulator had skipped it. The process had `limit`
 * seconds from `started`, by gt_system_now. Then adds to each such skip how far it had come. */
void gt_too_slow_judge(gt_arena *arena, gt_transcript *transcript, gt_ending *ending,
                       double started, double limit, bool is_checked);
