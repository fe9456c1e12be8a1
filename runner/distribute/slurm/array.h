/* Runs the shards of a plan as the tasks of a Slurm job array, on nodes that see the same files
 * (docs/guides/many-machines.md). */
#pragma once

#include "plan/plan.h"
#include "plan/shards.h"
#include "results/events.h"
#include "slurm/queue.h"

/* A task gets the folder of its own files in this. It exits with 0 once they are all written,
 * whatever its tests did, so that Slurm's COMPLETED tells that there is a report to wait for. */
#define GT_TASK_VARIABLE "GPUTEST_SLURM_TASK"
/* In that folder: */
#define GT_TASK_REPORTS "reports"
#define GT_TASK_HISTORY "history.jsonl"

typedef struct {
    gt_arena *arena;
    gt_supervisor *supervisor;
    gt_listener listener;
    const char *dir; /* absolute; emptied for the script, the logs and the tasks' folders */

    const char *job;     /* its id, once it is submitted */
    const char *cluster; /* NULL for the local one */
    gt_slurm_tasks tasks;
} gt_array;

typedef struct {
    const gt_slurm_rule *rule;
    int count;
    bool needs_gpu;
    const char *work_dir;
    gt_strings command, arguments; /* a task's --shard goes between them */
} gt_array_request;

/* array.c: Slurm's commands. */
bool gt_array_is_possible(gt_arena *arena, gt_error *err);
bool gt_array_submit(gt_array *array, gt_array_request request, gt_error *err);
/* Updates the tasks. Returns NULL, or why Slurm gave no answer. */
const char *gt_array_poll(gt_array *array);
const char *gt_array_cancel(gt_array *array);
const char *gt_array_task_dir(const gt_array *array, gt_arena *arena, uint32_t index);
const char *gt_array_task_log(const gt_array *array, uint32_t index);

/* watch.c: shows the tasks' progress until they have ended, and reads their reports. Cancels them
 * after an interrupt, or if Slurm stops answering. */
void gt_array_watch(gt_array *array);

/* losses.c: a report for every shard. What a task did not finish is an error, or after an interrupt
 * a skip. `own` has the run's settings, and `plan` all its work. */
gt_reports gt_array_reports(const gt_array *array, const gt_results *own, const gt_plan *plan,
                            const gt_split *split);
