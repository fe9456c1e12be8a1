#include "plan/plan.h"
#include "schedule/slots.h"
#include "testing/unit.h"

enum { TASKS = 60, GPUS = 3, SLOTS = 4 };

static gt_task *running[TASKS];
static uint32_t running_count, started;

static void start(gt_task *task)
{
    ck_assert_int_eq(gt_gpu_count(task->held), task->choices ? 1 + task->extra : 0);
    ck_assert(!task->choices || (task->choices >> task->gpu & 1));
    for (uint32_t i = 0; i < running_count; i++)
        ck_assert(!(running[i]->held & task->held) || (running[i]->shares && task->shares));
    running[running_count++] = task;
    ck_assert_uint_le(running_count, SLOTS);
    started++;
}

GT_TEST(every_task_starts_and_no_gpu_is_shared_unasked)
{
    for (int round = 0; round < 50; round++) {
        gt_slots slots = {.free = SLOTS};
        gt_task tasks[TASKS];
        for (int i = 0; i < TASKS; i++) {
            tasks[i] = (gt_task){
                .start = start, .choices = gt_test_random(1 << GPUS), .peers = (1 << GPUS) - 1};
            tasks[i].extra = (int)gt_test_random(GPUS);
            tasks[i].shares = gt_test_random(2);
            gt_slots_submit(&slots, &tasks[i], gt_test_random(4) == 0);
        }
        started = 0;
        gt_slots_dispatch(&slots);
        while (running_count) {
            uint32_t which = gt_test_random(running_count);
            gt_task *done = running[which];
            running[which] = running[--running_count];
            gt_slots_release(&slots, done);
        }
        ck_assert_uint_eq(started, TASKS);
        ck_assert_int_eq(slots.free, SLOTS);
    }
}
