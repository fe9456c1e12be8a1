/* Builds the programs of a plan, incrementally: through Ninja, CMake or the project's own command.
 */
#pragma once

#include "build/handover.h"
#include "plan/plan.h"
#include "results/events.h"

typedef struct {
    const char *dir; /* for all that is built, from the project root */
    gt_units units;  /* all of the project's, selected or not */
    bool coverage;
    int jobs;
    gt_listener listener;
    gt_handover *handover; /* may be NULL. It does not get the jobs that are built last */
    bool verbose;
} gt_build_options;

/* Gives each job that wants a build its program. A job whose build fails gets the compiler's
 * message as its result, and the others continue. Fails only if the build folder cannot be
 * written. */
bool gt_build(gt_arena *arena, gt_supervisor *supervisor, gt_plan *plan,
              const gt_build_options *options, gt_error *err);

/* The folder that holds the programs for a kind of device, each named after its target. */
char *gt_build_program_dir(gt_arena *arena, const char *dir, gt_device_kind kind);
