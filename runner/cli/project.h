/* What `run` and `list` both do first: find the project, chdir to it, load it and select from
 * it. */
#pragma once

#include "changes/changes.h"
#include "cli/options.h"
#include "cli/state.h"
#include "plan/plan.h"
#include "plan/shards.h"

typedef struct {
    const char *start_dir;   /* where gputest was started */
    const char *root;        /* the working directory from now on */
    const char *home;        /* the real root; under --staged, `root` is a copy */
    const char *config_file; /* its name in the root; NULL for source files */
    const gt_config *config;
    gt_units units;
    gt_selection selection;
    gt_history *history;
    gt_plan_request request;
    gt_shard shard;
    const char *notice; /* something to tell the user about the choice, or NULL */

    const char *task_dir; /* if this is a task of --slurm, the folder of its own files */

    gt_git_variables git_variables;
    const gt_changes *changes; /* NULL unless they decide what runs */
    const char **traced;       /* for each unit, why they affect it, or NULL */
    gt_strings reasons;        /* the same, for each chosen unit */
    bool lacks_affected;       /* an affected target is left out, other than just on a GPU */
    const char *unaffected;    /* why there is nothing to run, or NULL */
} gt_project;

/* locate.c: sets `start_dir`, `root`, `home` and `config_file`, and reads nothing. */
bool gt_project_locate(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err);
/* The same for a command that only needs what earlier runs have left. `gputest run FILE` leaves
 * that in the working directory, with no gputest.yaml. */
bool gt_project_locate_state(gt_arena *arena, const gt_options *options, gt_project *project,
                             gt_error *err);
/* `project` must be zeroed, except for `task_dir` and `git_variables`. Even on failure, it can be
 * given to gt_project_path. An interrupt is a failure without an error. */
bool gt_project_open(gt_arena *arena, const gt_options *options, gt_project *project,
                     gt_error *err);
/* choose.c: reads the history, and fills `request`. It may be called again, for a newer history. */
bool gt_project_choose(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err);
/* Divides what the options choose among `count` shards. */
bool gt_project_split(gt_arena *arena, const gt_options *options, const gt_project *project,
                      int count, gt_split *split, gt_error *err);
/* locate.c: a path from the root, as the user would write it where they started. */
const char *gt_project_path(gt_arena *arena, const gt_project *project, const char *path);

/* git.c: reads the changes that the options ask for, and under --staged moves `root` to the copy.
 */
bool gt_project_read_changes(gt_arena *arena, const gt_options *options, gt_project *project,
                             gt_error *err);
/* Leaves chosen only the units that those changes can affect. */
void gt_project_keep_affected(gt_arena *arena, const gt_options *options, gt_project *project);

/* Points `options` at a copy of the built-in suites. */
bool gt_selftest_prepare(gt_arena *arena, gt_options *options, gt_error *err);

/* The commands. Each returns the exit status, and may fill `err` for main() to print. */
int gt_command_run(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err);
int gt_command_history(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err);
int gt_command_accept(gt_arena *arena, const gt_options *options, gt_project *project,
                      gt_error *err);
int gt_command_debug(gt_arena *arena, const gt_options *options, gt_project *project,
                     gt_error *err);
int gt_command_hook(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err);
int gt_command_list(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err);
