/* What `run` and `list` both do first: find the project, enter it, read it and choose from it. */
#pragma once

#include "cli/options.h"
#include "plan/plan.h"

#define GT_STATE_DIR ".gputest"
#define GT_HISTORY_FILE GT_STATE_DIR "/history.jsonl"

typedef struct {
    const char *start_dir; /* where gputest was started */
    const char *root;      /* the working directory from now on */
    const gt_config *config;
    gt_units units;
    gt_selection selection;
    gt_history *history;
    gt_plan_request request;
    const char *notice; /* something to tell the user about the choice, or NULL */
} gt_project;

/* `project` must be zeroed. Even on failure, it can be given to gt_project_path. */
bool gt_project_open(gt_arena *arena, const gt_options *options, gt_project *project,
                     gt_error *err);
/* Reads the history, and fills `request`. */
bool gt_project_choose(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err);
/* A path from the root, as the user would write it where they started. */
const char *gt_project_path(gt_arena *arena, const gt_project *project, const char *path);

/* Points `options` at a copy of the built-in suites. */
bool gt_selftest_prepare(gt_arena *arena, gt_options *options, gt_error *err);

/* The commands. Each returns the exit status, and may fill `err` for main() to print. */
int gt_command_run(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err);
int gt_command_list(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err);
