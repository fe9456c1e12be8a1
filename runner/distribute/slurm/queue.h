/* The tasks of a job array, and what squeue says of them. */
#pragma once

#include "merge/report.h"

#define GT_QUEUE_FORMAT "%K|%T|%R"

typedef struct {
    const char *state;  /* Slurm's word, such as "RUNNING"; NULL until it has listed the task */
    const char *detail; /* its nodes, or why it waits */
    bool has_ended;

    /* Once its report has been collected: */
    bool is_taken;
    gt_report *report; /* NULL if it left none that can be read */
} gt_slurm_task;
typedef GT_LIST(gt_slurm_task) gt_slurm_tasks; /* task 1 first */

/* Parses squeue's listing of the job, in GT_QUEUE_FORMAT. Slurm forgets old tasks, so an unlisted
 * task counts as ended once no other is active. */
void gt_queue_read(gt_arena *arena, const char *listing, gt_slurm_tasks tasks);

/* Whether it completed and wrote a report. A report alone is not enough: Slurm may signal the tests
 * first, and the task then reports them as failed. */
bool gt_queue_is_finished(const gt_slurm_task *task);
/* Such as "was cancelled". */
const char *gt_queue_describe_end(const gt_slurm_task *task);
