/* nvcc's command line, and what it means for the simulator. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef enum {
    GT_MODE_LINK,
    GT_MODE_RUN,
    GT_MODE_COMPILE,
    GT_MODE_DEVICE_LINK,
    GT_MODE_ARCHIVE,
    GT_MODE_PREPROCESS,
    GT_MODE_DEPENDENCIES,
    GT_MODE_REWRITE,
    GT_MODE_DEVICE_CODE, /* PTX or a cubin, which the simulator cannot make */
    GT_MODE_HELP,
    GT_MODE_VERSION,
    GT_MODE_LIST_CODE,
    GT_MODE_LIST_ARCH,
} gt_nvcc_mode;

typedef enum {
    GT_INPUT_CUDA,
    GT_INPUT_CXX,
    GT_INPUT_C,
    GT_INPUT_LINKED,
    GT_INPUT_LINK_FLAG
} gt_input_kind;

typedef struct {
    gt_input_kind kind;
    const char *text;
} gt_input;

typedef struct {
    gt_nvcc_mode mode;
    GT_LIST(gt_input) inputs; /* with the libraries and linker flags among them, in order */
    const char *output, *host_compiler, *language, *standard, *optimization, *runtime;
    const char *dependency_flag, *dependency_file, *dependency_target, *output_dir;
    gt_strings include_dirs, system_include_dirs;
    gt_strings preprocessor_flags, host_flags, run_arguments;
    gt_strings code; /* such as "sm_80" and "compute_80" */
    int arch;        /* what __CUDA_ARCH__ is ten times */
    bool debug, device_debug, relocatable, shared, verbose, dry_run, phony_targets;
    bool checks, forward_unknown, per_thread_stream, extended_lambda, relaxed_constexpr;
} gt_nvcc_options;

/* `arguments` lacks the program's name. */
bool gt_nvcc_options_parse(gt_arena *arena, gt_strings arguments, gt_nvcc_options *options,
                           gt_error *err);
