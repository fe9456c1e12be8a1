/* Puts the chosen units on this machine's devices, and says what cannot run and why. */
#pragma once

#include "machine/machine.h"
#include "plan/move.h"
#include "plan/reach.h"
#include "plan/selection.h"

/* A built test program. The build stage fills it in. */
typedef struct {
    const char *path; /* from the project root, or absolute; NULL if only `command` names it */
    gt_strings objects;
    gt_strings notes;      /* the stems of its objects' coverage notes; empty without coverage */
    bool is_bare;          /* built without gputest's own libraries, which cl cannot link */
    const char *uncounted; /* why it has no coverage instrumentation, or NULL */

    /* With a build of the project's own: */
    const char *tree; /* the absolute folder that it ran in; NULL for gputest's builds */
    const char *dir;  /* absolute, to run in; NULL for the project root */
    gt_strings env;   /* changes to the tests' environment */
    bool is_counted;  /* the tree holds coverage notes */
} gt_program;

typedef GT_LIST(struct gt_job *) gt_jobs;

/* One unit on one device. */
typedef struct gt_job {
    const gt_unit *unit;
    const gt_case_filter *filter; /* NULL for all its cases */
    const char *lost_failure; /* a case that --failed asks for and that it no longer has, or NULL */
    const char *device;       /* its column; with a choice of GPUs, settled when it starts */
    uint64_t gpus;            /* the GPUs that it may start on */
    uint64_t peers;           /* those that it may take besides, if it needs several */
    unsigned reaches;         /* the kinds of device whose programs it may start (plan/reach.h) */
    bool wants_build, has_started;
    const gt_program *program;
    double expected_seconds;
    int64_t launches;        /* of kernels, once it has ended; -1 if they could not be counted */
    gt_strings kernel_files; /* on `sim`: the sources of those kernels, from the project root */

    /* Its results. A job that has some before it starts is not started. */
    gt_cases cases;

    /* The job of a CMake project is split into parts (plan/parts.h), which run in its place. */
    bool is_split, has_ended;
    gt_jobs parts;
    const struct gt_job *follows; /* the job that runs in the same tree before it, or NULL */
    struct gt_job *whole;         /* of a part */
    gt_jobs after, setups; /* the parts that must have ended first, and those that must pass */
} gt_job;

typedef struct {
    const gt_config *config;
    const gt_machine *machine;
    GT_LIST(gt_device) devices;
    GT_LIST(gt_job) jobs; /* by target, then by device */
    uint64_t gpus;        /* those that the run may use */
    gt_strings tags;      /* of the command line */
    bool has_all_devices; /* the command line names none */
    gt_reach reach;       /* of all its jobs */
    gt_move move;         /* since its programs were built */
} gt_plan;

typedef struct {
    const gt_config *config;
    const gt_selection *selection;
    const gt_history *history;
    gt_choices chosen;
    bool spread;
    const gt_machine *runner; /* where commands run, if another machine built; or NULL */
    gt_units units;           /* chosen or not */
} gt_plan_request;

/* What must be known about the machine to make the plan. */
gt_machine_request gt_plan_needs(const gt_plan_request *request);
gt_plan *gt_plan_make(gt_arena *arena, const gt_plan_request *request, const gt_machine *machine);

/* For a unit that is not among its jobs, but whose program one of them names (plan/reach.h). */
bool gt_plan_can_compile(gt_arena *arena, const gt_plan *plan, const gt_unit *unit);

/* Gives the job its result without running it: one case, which replaces any that it had. An earlier
 * failure is kept. */
gt_case *gt_job_settle(gt_arena *arena, gt_job *job, gt_status status, gt_cause cause);
/* Adds a synthetic case, which is not one of the program's own. */
gt_case *gt_job_add_case(gt_arena *arena, gt_job *job, const char *name, gt_status status,
                         gt_cause cause);
/* A failed case that is gone may have been renamed. So if --failed asks for a case that starts with
 * `prefix` and is not among `names` (the job's cases or parts), this drops the --failed filter and
 * returns true. */
bool gt_job_widen_filter(gt_job *job, const char *prefix, gt_strings names);
/* Whether the unit, or a fixture of its, runs on a real GPU or is watched for using one. */
bool gt_unit_needs_gpu(const gt_config *config, const gt_unit *unit);
/* How many GPUs the unit needs at once. */
int gt_unit_gpus(const gt_unit *unit);
/* The GT_USE_ rules that apply on the unit's device. */
unsigned gt_unit_gpu_use(const gt_unit *unit);
/* The architecture that `sim` has for the unit. */
int gt_unit_sim_arch(const gt_unit *unit);
/* The front end that it asks for: its `engine`, or else GPUTEST_SIM_ENGINE, or else "auto". */
const char *gt_unit_sim_engine(const gt_unit *unit);
/* The column of a GPU. */
const char *gt_plan_gpu_id(const gt_plan *plan, int gpu);
/* The lowest GPU of a set that is not empty. */
int gt_gpu_first(uint64_t gpus);
int gt_gpu_count(uint64_t gpus);
