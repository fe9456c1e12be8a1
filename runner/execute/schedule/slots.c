#include "schedule/slots.h"

#include "plan/plan.h"

enum { ANY_GPU = GT_MAX_GPUS, NO_GPU };

void gt_slots_submit(gt_slots *slots, gt_task *task, bool urgent)
{
    int choices = gt_gpu_count(task->choices);
    gt_queue *queue = &slots->queues[choices == 0   ? NO_GPU
                                     : choices == 1 ? gt_gpu_first(task->choices)
                                                    : ANY_GPU];
    task->next = urgent ? queue->first : NULL;
    *(urgent || !queue->first ? &queue->first : &queue->last->next) = task;
    if (!task->next)
        queue->last = task;
}

/* The least used GPU of `among` that the task could have now, or -1. */
static int pick(const gt_slots *slots, const gt_task *task, uint64_t among)
{
    int best = -1;
    for (among &= ~slots->exclusive; among; among &= among - 1) {
        int gpu = gt_gpu_first(among);
        if ((task->shares || !slots->users[gpu]) &&
            (best < 0 || slots->users[gpu] < slots->users[best]))
            best = gpu;
    }
    return best;
}

static void count_use(gt_slots *slots, const gt_task *task, int change)
{
    for (uint64_t rest = task->held; rest; rest &= rest - 1)
        slots->users[gt_gpu_first(rest)] += change;
    if (!task->shares)
        slots->exclusive ^= task->held;
    slots->free -= change;
}

static bool acquire(gt_slots *slots, gt_task *task)
{
    task->held = 0;
    for (int i = 0; task->choices && i <= task->extra; i++) {
        int gpu = pick(slots, task, i ? task->peers & ~task->held : task->choices);
        if (gpu < 0)
            return false;
        task->gpu = i ? task->gpu : gpu;
        task->held |= UINT64_C(1) << gpu;
    }
    count_use(slots, task, 1);
    return true;
}

/* GPUs are the scarcer resource, so their queues come first. */
static gt_task *take_next(gt_slots *slots)
{
    for (size_t i = 0; slots->free > 0 && i < GT_COUNT(slots->queues); i++) {
        gt_task *task = slots->queues[i].first;
        if (task && acquire(slots, task)) {
            slots->queues[i].first = task->next;
            return task;
        }
    }
    return NULL;
}

void gt_slots_dispatch(gt_slots *slots)
{
    /* A task that releases from `start` must not nest a call for each task behind it. */
    if (slots->dispatching)
        return;
    slots->dispatching = true;
    for (gt_task *task; (task = take_next(slots));)
        task->start(task);
    slots->dispatching = false;
}

void gt_slots_release(gt_slots *slots, gt_task *task)
{
    count_use(slots, task, -1);
    task->held = 0;
    gt_slots_dispatch(slots);
}
