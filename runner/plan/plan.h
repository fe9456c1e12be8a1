/* Puts the chosen units on this machine's devices, and says what cannot run and why. */
#pragma once

#include "machine/machine.h"
#include "plan/selection.h"

/* A built test program. The build stage fills it in. */
typedef struct {
    const char *path; /* from the project root */
    gt_strings notes; /* the stems of its objects' coverage notes; empty without coverage */
} gt_program;

/* One unit on one device. */
typedef struct {
    const gt_unit *unit;
    const gt_case_filter *filter; /* NULL for all its cases */
    const char *device;           /* its column; with a choice of GPUs, settled when it starts */
    uint64_t gpus;                /* the GPUs that it may start on */
    uint64_t peers;               /* those that it may take besides, if it needs several */
    bool wants_build, has_started;
    const gt_program *program;
    double expected_seconds;

    /* Its results. A job that has some before it starts is not started. */
    gt_cases cases;
} gt_job;

typedef struct {
    const gt_config *config;
    const gt_machine *machine;
    GT_LIST(gt_device) devices;
    GT_LIST(gt_job) jobs; /* by target, then by device */
    uint64_t gpus;        /* those that the run may use */
} gt_plan;

typedef struct {
    const gt_config *config;
    const gt_selection *selection;
    const gt_history *history;
    gt_choices chosen;
    bool spread;
} gt_plan_request;

/* What must be known about the machine to make the plan. */
gt_machine_request gt_plan_needs(const gt_plan_request *request);
gt_plan *gt_plan_make(gt_arena *arena, const gt_plan_request *request, const gt_machine *machine);

/* Gives the job one case that stands for the whole of it, in place of any that it had. */
gt_case *gt_job_settle(gt_arena *arena, gt_job *job, gt_status status, gt_cause cause);
/* Adds a case of gputest's own making, which no program knows by that name. */
gt_case *gt_job_add_case(gt_arena *arena, gt_job *job, const char *name, gt_status status,
                         gt_cause cause);
/* How many GPUs the unit needs at once. */
int gt_unit_gpus(const gt_unit *unit);
/* The GT_USE_ bits that can be broken on the unit's device. */
unsigned gt_unit_gpu_use(const gt_unit *unit);
/* The architecture that `sim` has for the unit. */
int gt_unit_sim_arch(const gt_unit *unit);
/* The column of a GPU. */
const char *gt_plan_gpu_id(const gt_plan *plan, int gpu);
/* The lowest GPU of a set that is not empty. */
int gt_gpu_first(uint64_t gpus);
int gt_gpu_count(uint64_t gpus);
