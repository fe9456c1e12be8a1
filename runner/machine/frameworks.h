/* Asks the active Python about its GPU frameworks, each in a process of its own. */
#pragma once

#include "process/exec.h"
#include "results/results.h"

typedef struct {
    const char *name;
    const char *python; /* NULL if there is none */
    gt_cause problem;   /* no id if it can be imported */
    bool is_installed;

    /* Any of these may be unknown: NULL, empty or, for `devices`, -1. */
    const char *version, *path;
    bool has_cuda, is_from_conda;
    const char *cuda;    /* the version that it was built for: "12.4", or only "12" */
    gt_strings archs;    /* as it names them itself: "sm_90", "compute_90" */
    const char *kernels; /* if it names none, the folder with its GPU code */
    int devices;
    const char *output; /* what it printed meanwhile */

    const gt_exec *probe;
    const char *result_file;
} gt_framework;
typedef GT_LIST(gt_framework *) gt_frameworks;

/* $GPUTEST_PYTHON, or python3 or python on PATH; NULL if there is none. */
const char *gt_python_find(gt_arena *arena);
/* Adds a run of probe.py on `subject` to `batch`. Its answer will be in `*result_file`. */
gt_exec *gt_python_prepare(gt_arena *arena, const char *python, const char *subject,
                           const char *scratch_dir, gt_execs *batch, const char **result_file);

/* Adds the framework's probe to `batch`. Only `with_devices` does it start CUDA. */
gt_framework *gt_framework_prepare(gt_arena *arena, const char *name, bool with_devices,
                                   const char *scratch_dir, gt_execs *batch);
/* Fills in the framework once the batch has run. */
void gt_framework_conclude(gt_arena *arena, gt_framework *framework);
