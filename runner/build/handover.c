#include "build/handover.h"

void gt_handover_add(gt_arena *arena, gt_handover *handover, gt_job *job)
{
    if (handover)
        GT_PUSH(arena, &handover->ready, job);
}

void gt_handover_flush(gt_handover *handover)
{
    if (!handover || !handover->ready.count)
        return;
    gt_jobs jobs = handover->ready;
    handover->ready = (gt_jobs){0};
    handover->take(handover->context, jobs);
}
