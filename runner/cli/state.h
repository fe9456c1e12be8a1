/* The .gputest folder of a run. */
#pragma once

#include "process/supervisor.h"
#include "results/events.h"

#define GT_STATE_DIR ".gputest"
#define GT_BUILD_DIR GT_STATE_DIR "/build"
#define GT_HISTORY_FILE GT_STATE_DIR "/history.jsonl"
#define GT_JOURNAL_FILE GT_STATE_DIR "/runs.jsonl"
#define GT_REPORTS_DIR GT_STATE_DIR "/reports"
/* Holds the path of the last run's reports, if they are elsewhere. */
#define GT_LAST_REPORTS_FILE GT_STATE_DIR "/last-reports"
#define GT_SLURM_DIR GT_STATE_DIR "/slurm"

/* Absolute paths. */
typedef struct {
    const char *scratch, *cache, *fixtures;
} gt_state;

/* Makes the folder in `root`, which git then ignores. */
bool gt_state_make(gt_arena *arena, const char *root, gt_error *err);
/* Creates the folder, and waits for its lock, which is held until this process exits. If an
 * interrupt ends the wait, returns false without an error. */
bool gt_state_open(gt_arena *arena, gt_supervisor *supervisor, const char *root,
                   gt_listener listener, gt_state *state, gt_error *err);
/* Takes the folder if no other run is using it, and does not wait. */
bool gt_state_try_lock(gt_arena *arena, const char *root);
/* For a Slurm task. It takes no lock, since the run that submitted it holds that. */
bool gt_state_open_task(gt_arena *arena, const char *root, const char *task_dir, int shard,
                        gt_state *state, gt_error *err);
void gt_state_close(const gt_state *state);
