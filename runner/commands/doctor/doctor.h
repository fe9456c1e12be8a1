/* Surveys a machine, and finds the parts that are incompatible. */
#pragma once

#include "machine/machine.h"

/* Where this process runs. */
typedef struct {
    const char *container; /* its kind, or NULL */
    bool is_wsl;
    const char *slurm_job; /* its id, or NULL */
    bool is_slurm_login;
    const char *visible_devices; /* CUDA_VISIBLE_DEVICES; NULL if it is unset */
    const char *kernel_module;   /* the version of the NVIDIA module that is loaded, or NULL */
} gt_place;

typedef struct {
    const char *root;
    const gt_compiler *nvcc; /* one that is not on PATH is not tried, and has only its version */
    bool is_active;
    gt_strings archs; /* that the active one can compile for */
} gt_toolkit;

/* A Python package with compiled operators for PyTorch. */
typedef struct {
    const char *name, *path;
    gt_strings archs;      /* of the GPU code in it */
    bool uses_gpu;         /* it holds GPU code, or calls a library that does */
    gt_cause arch_problem; /* why that code would not run on a GPU here */
} gt_extension;

typedef struct {
    gt_place place;
    const gt_machine *machine;
    gt_compilers compilers; /* all on PATH but nvcc */
    GT_LIST(gt_toolkit) toolkits;
    const gt_compiler *better_host; /* one that the active nvcc accepts, if it refuses its own */
    const char *python, *python_version; /* NULL without one */
    GT_LIST(gt_extension) extensions;
    const gt_exec *failed_listing; /* the probe for those, if it failed */
} gt_survey;

/* The probes run in parallel, each with a time limit, and write only in `scratch_dir`. */
const gt_survey *gt_survey_take(gt_arena *arena, gt_supervisor *supervisor,
                                const char *scratch_dir);

/* Each finding's hint is the command that fixes it. A warning blocks only some work, such as
 * building extensions. */
gt_findings gt_survey_judge(gt_arena *arena, const gt_survey *survey);
