/* One run of gputest-nvcc: the host compiler that does its work, and the steps that use it. */
#pragma once

#include "options.h"
#include "target.h"

#define GT_NVCC_NAME "gputest-nvcc"

typedef struct {
    int major, minor;
} gt_cuda_release;

/* The toolkit release that the simulator's headers will give (include/gputest/release.h). */
gt_cuda_release gt_driver_release(void);

typedef struct {
    gt_arena *arena;
    gt_nvcc_options options;
    const char *toolkit; /* the folder that holds our include/ and lib64/ */
    const gt_target_system *target;
    const char *compiler;
    const char *scratch;
    int scratch_files;
    gt_buffer *held; /* while this is set, what tools print is added to it instead */
    /* A step that fails sets this, or else a tool has already said why. */
    gt_error *err;
} gt_driver;

/* Finds the toolkit and the compiler, and makes the scratch folder. Close it either way. */
bool gt_driver_open(gt_driver *driver);
void gt_driver_close(gt_driver *driver);

/* A new path in the scratch folder. */
char *gt_driver_scratch(gt_driver *driver, const char *extension);
/* Adds one of the target's lists. */
void gt_driver_add_words(gt_driver *driver, gt_strings *command, const char *words);
bool gt_driver_run(gt_driver *driver, gt_strings command);
/* Runs a command whose output is only for us, also under -dryrun. Returns whether it succeeded. */
bool gt_driver_ask(gt_driver *driver, gt_strings command, const char **output);
/* What a step has written to `path`: nothing under -dryrun, and NULL on failure. */
const char *gt_driver_read(gt_driver *driver, const char *path);
/* Whether the host compiler is told to add coverage counters. */
bool gt_driver_has_coverage(const gt_driver *driver);
