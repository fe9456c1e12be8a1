/* One run of gputest-nvcc: the host compiler that does its work, and the steps that use it. */
#pragma once

#include "options.h"
#include "target.h"

#define GT_NVCC_NAME "gputest-nvcc"

/* The toolkit release whose interface the simulator has. */
enum { GT_CUDA_MAJOR = 13, GT_CUDA_MINOR = 0, GT_CUDA_BUILD = 0 };

typedef struct {
    gt_arena *arena;
    gt_nvcc_options options;
    const char *toolkit; /* the folder that holds our include/ and lib64/ */
    const gt_target *target;
    const char *compiler;
    const char *scratch;
    int scratch_files;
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
/* Whether the host compiler is told to add coverage counters. */
bool gt_driver_has_coverage(const gt_driver *driver);

/* compile.c */

/* Each of these takes one source file. An `output` of NULL is standard output. */
bool gt_compile(gt_driver *driver, gt_input source, const char *object);
bool gt_preprocess(gt_driver *driver, gt_input source, const char *output);
bool gt_list_dependencies(gt_driver *driver, gt_input source, const char *output);
bool gt_write_rewritten(gt_driver *driver, gt_input source, const char *output);

/* instrument.c: for --sim-checks. */

bool gt_instrument_is_possible(gt_driver *driver);
void gt_instrument_add_header(gt_driver *driver, gt_strings *command);
/* They go last on the line. */
void gt_instrument_add_flags(gt_driver *driver, gt_strings *command, bool is_clang);

/* link.c */

/* `inputs` are files and flags, in the order given. */
bool gt_link(gt_driver *driver, gt_strings inputs, const char *output);
/* Where need be, gathers a program's debugging information before its objects are removed. */
bool gt_keep_debug_info(gt_driver *driver, const char *program);
bool gt_archive(gt_driver *driver, gt_strings inputs, const char *output);
/* Device code is linked with the rest, so this only makes the object that build tools expect. */
bool gt_device_link(gt_driver *driver, const char *output);
