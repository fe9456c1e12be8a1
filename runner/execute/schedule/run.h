/* The state of a run, shared by the files of schedule/. */
#pragma once

#include "adapters/gpu_use.h"
#include "process/hide.h"
#include "schedule/ordering.h"
#include "schedule/schedule.h"
#include "schedule/slots.h"

enum { GT_DEFAULT_TIMEOUT = 300 };

struct gt_schedule {
    gt_arena *arena;
    gt_supervisor *supervisor;
    gt_plan *plan;
    gt_schedule_options options;
    gt_slots slots;
    GT_LIST(size_t) spare_dirs;      /* the numbers of scratch folders that are empty */
    struct gt_admission *admissions; /* for each job of the plan */
    gt_ordering ordering;
    GT_LIST(gt_task *) waiting; /* parts blocked by a dependency or a lock */
    gt_mirrors mirrors;
    gt_map fixtures, binaries;
    size_t done, total, scratch_names, teardowns;
    gt_cause stop_cause; /* set when the run stops, other than by an interrupt */
    bool was_cut_short;
    gt_error error;
};

/* Why the run is stopping; no id if it is not. */
gt_cause gt_schedule_stop_cause(const gt_schedule *run);
/* Stops what is running, and skips the rest for `reason`. */
void gt_schedule_stop(gt_schedule *run, const char *reason);
/* Stops the run because of `err`, which it takes over. */
void gt_schedule_abort(gt_schedule *run, gt_error *err);
/* Offers a process to the run's gt_takeover. Returns whether that has taken it. */
bool gt_schedule_offer(const gt_schedule *run, gt_role role, const gt_job *job,
                       const gt_child_options *process);
/* GPUTEST_SIM_SCHEDULE for a round of --repeat, or 0 for none. */
int gt_sim_schedule_of(const gt_schedule *run, int round);
/* A path in the scratch folder that has not been used. */
const char *gt_schedule_scratch_path(gt_schedule *run, gt_arena *arena);
/* An empty folder at such a path, for one process. Returns NULL on failure. */
const char *gt_schedule_take_dir(gt_schedule *run, gt_arena *arena, gt_error *err);
void gt_schedule_give_dir(gt_schedule *run, const char *dir);

/* environment.c: the environment and arguments of tests and fixtures. */

/* The variables that every process on a device gets. `task` holds its GPUs, if it has any. */
void gt_environment_add_device(gt_arena *arena, const gt_schedule *run, gt_device_kind kind,
                               const gt_task *task, gt_strings *env);
/* Adds "NAME=value" words, in which $NAME stands for what `env` holds so far. */
void gt_environment_add_variables(gt_arena *arena, gt_words variables, gt_strings *env);
/* `more` follows `args`, and has no variables. */
gt_strings gt_environment_expand_argv(gt_arena *arena, gt_command command, gt_words args,
                                      gt_strings more, gt_strings env);

/* witness.c */

void gt_witness_open(const gt_schedule *run, const gt_job *job, const gt_task *task,
                     gt_gpu_use *use);
/* Undoes the hiding of GPUs where `gpu_use` is to show that none is needed. */
void gt_witness_show_gpus(gt_arena *arena, const gt_gpu_use *use, const gt_unit *unit,
                          gt_strings *env);
/* Call it last, when `env` holds the target's own variables. */
void gt_witness_inject(gt_arena *arena, gt_gpu_use *use, const gt_unit *unit, bool is_one_case,
                       gt_strings *env);

/* binaries.c: why the job's program would not run on the GPU that `task` holds; no id if it would,
 * or if that cannot be told. */
gt_cause gt_binaries_refuse(gt_schedule *run, gt_arena *arena, const gt_job *job,
                            const gt_task *task, gt_strings env);

/* fixtures.c */

typedef struct gt_fixture_instance gt_fixture_instance;
/* Each after those that it needs. */
typedef GT_LIST(gt_fixture_instance *) gt_fixture_set;

/* The fixtures of a job. They stay set up until gt_fixtures_release. */
gt_fixture_set gt_fixtures_bind(gt_schedule *run, gt_job *job);
/* Returns true if `user` must wait; it is submitted again when a setup ends. Otherwise all are
 * ready, or `*failure` is the result to give it. */
bool gt_fixtures_await(gt_fixture_set set, gt_task *user, const gt_case **failure);
void gt_fixtures_add_variables(gt_arena *arena, gt_fixture_set set, gt_strings *env);
void gt_fixtures_release(gt_fixture_set set);

/* One run of a job. */
typedef struct {
    gt_job *job;
    gt_fixture_set fixtures;
    gt_task *task;         /* holds its GPUs */
    gt_gpu_use *whole_use; /* to which a part adds its launches; NULL for any other job */
    gt_arena *results;     /* for its cases */
    int number;            /* from 0 */
    void (*on_done)(void *context);
    void *context;
} gt_round;

/* job.c: runs the job's processes, and then calls `on_done`, perhaps at once. */
void gt_job_start(gt_schedule *run, gt_round round);

/* repeat.c: the same, as often as --repeat says. The job gets the worst result of each case. */
void gt_repeat_start(gt_schedule *run, gt_round first);
