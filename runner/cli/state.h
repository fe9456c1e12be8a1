/* The .gputest folder of a run. */
#pragma once

#include "process/supervisor.h"
#include "results/events.h"

#define GT_STATE_DIR ".gputest"
#define GT_BUILD_DIR GT_STATE_DIR "/build"
#define GT_HISTORY_FILE GT_STATE_DIR "/history.jsonl"
#define GT_REPORTS_DIR GT_STATE_DIR "/reports"
#define GT_SLURM_DIR GT_STATE_DIR "/slurm"
/* In a reports folder: its last results.json, while a run that replaces it needs it for --timings.
 */
#define GT_KEPT_TIMINGS ".gputest-timings"

/* Absolute paths. */
typedef struct {
    const char *scratch, *cache, *fixtures;
} gt_state;

/* Makes the folder in `root`, which git then ignores. */
bool gt_state_make(gt_arena *arena, const char *root, gt_error *err);
/* Makes the folder, and waits until no other run is using it. It is then this process's
 * until that ends. An interrupt ends the wait: then it returns false without an error. */
bool gt_state_open(gt_arena *arena, gt_supervisor *supervisor, const char *root,
                   gt_listener listener, gt_state *state, gt_error *err);
/* Takes the folder if no other run is using it, and does not wait. */
bool gt_state_try_lock(gt_arena *arena, const char *root);
/* For a task of --slurm, which runs beside others while the run that submitted it holds the folder.
 */
bool gt_state_open_task(gt_arena *arena, const char *root, const char *task_dir, int shard,
                        gt_state *state, gt_error *err);
void gt_state_close(const gt_state *state);
