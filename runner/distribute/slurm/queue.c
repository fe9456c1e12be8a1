#include "slurm/queue.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

/* NULL for a state that a task may yet leave. */
static const char *ending_of(const char *state)
{
    static const char *const endings[][2] = {
        {"COMPLETED", "ended"},
        {"FAILED", "failed or was killed"},
        {"CANCELLED", "was cancelled"},
        {"TIMEOUT", "reached its time limit"},
        {"DEADLINE", "reached its deadline"},
        {"OUT_OF_MEMORY", "ran out of memory"},
        {"NODE_FAIL", "lost its node"},
        {"BOOT_FAIL", "lost its node"},
        {"PREEMPTED", "was preempted"},
    };
    for (size_t i = 0; i < GT_COUNT(endings); i++) {
        if (gt_text_equal(state, endings[i][0]))
            return endings[i][1];
    }
    return NULL;
}

bool gt_queue_is_finished(const gt_slurm_task *task)
{
    return task->has_ended && task->report && !task->report->results.origins.items[0].interrupted &&
           (!ending_of(task->state) || strcmp(task->state, "COMPLETED") == 0);
}

const char *gt_queue_describe_end(const gt_slurm_task *task)
{
    const char *ending = ending_of(task->state);
    return ending ? ending : task->has_ended ? "left the queue" : "was given up";
}

/* It is read again and again, so only changes take memory. */
static void update(gt_arena *arena, const char **kept, const char *text)
{
    if (!gt_text_equal(*kept, text))
        *kept = gt_arena_strdup(arena, text);
}

void gt_queue_read(gt_arena *arena, const char *listing, gt_slurm_tasks tasks)
{
    gt_arena *scratch = gt_arena_open();
    gt_strings lines = gt_strings_split(scratch, listing, "\r\n");
    bool is_active = false;
    GT_EACH(const char *, line, lines) {
        gt_strings fields = gt_strings_split(scratch, *line, "|");
        if (fields.count < 2)
            continue;
        const char *state = gt_text_trim(scratch, fields.items[1]);
        is_active |= !ending_of(state);
        int64_t index;
        if (!gt_parse_integer(gt_text_trim(scratch, fields.items[0]), &index) || index < 1 ||
            index > tasks.count || tasks.items[index - 1].has_ended)
            continue;
        gt_slurm_task *task = &tasks.items[index - 1];
        update(arena, &task->state, state);
        update(arena, &task->detail,
               fields.count > 2 ? gt_text_trim(scratch, fields.items[2]) : "");
        /* Slurm may requeue a task that was preempted or lost its node. */
        task->has_ended = strcmp(state, "COMPLETED") == 0;
    }
    GT_EACH(gt_slurm_task, task, tasks)
        task->has_ended |= !is_active;
    gt_arena_close(scratch);
}
