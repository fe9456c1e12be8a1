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
    GT_MODE_DEVICE_CODE, /* PTX, a cubin or a fatbin */
    GT_MODE_FRONT_END,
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

typedef enum { GT_ENGINE_UNSET, GT_ENGINE_AUTO, GT_ENGINE_PTX, GT_ENGINE_SOURCE } gt_engine_choice;

typedef struct {
    gt_input_kind kind;
    const char *text;
} gt_input;

typedef struct {
    gt_nvcc_mode mode;
    gt_strings arguments;     /* with the words of each options file in its place */
    GT_LIST(gt_input) inputs; /* with the libraries and linker flags among them, in order */
    const char *output, *host_compiler, *language, *standard, *optimization, *runtime;
    const char *dependency_flag, *dependency_file, *dependency_target, *output_dir;
    const char *device_suffix; /* such as ".ptx", when only device code is made */
    gt_strings include_dirs, system_include_dirs;
    gt_strings preprocessor_flags, host_flags, run_arguments;
    gt_strings code;   /* such as "sm_80" and "compute_80" */
    int arch;          /* what __CUDA_ARCH__ is ten times */
    char arch_variant; /* the 'a' of sm_90a, or 0 */
    gt_engine_choice engine;
    bool fast_math, fuses, flushes_to_zero, divides_exactly, roots_exactly;
    bool debug, device_debug, relocatable, shared, verbose, dry_run, phony_targets;
    bool checks, forward_unknown, per_thread_stream, extended_lambda, relaxed_constexpr;
} gt_nvcc_options;

/* `arguments` lacks the program's name. */
bool gt_nvcc_options_parse(gt_arena *arena, gt_strings arguments, gt_nvcc_options *options,
                           gt_error *err);

/* `origin` is the option or the variable that `name` is from. */
bool gt_engine_choice_parse(const char *origin, const char *name, gt_engine_choice *engine,
                            gt_error *err);
