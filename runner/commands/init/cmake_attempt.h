/* What CMake and CTest say about a project, once it is configured in one way. Private to init/. */
#pragma once

#include "build/cmake_programs.h"
#include "build/tryout.h"
#include "init/cmake_variables.h"
#include "init/scan.h"
#include "plan/ctest.h"

typedef struct {
    const gt_cmake_target *target;
    gt_source_list sources;
    const char *framework; /* or NULL */
    const char *work_dir;  /* as `cmake.dir` takes it, or NULL */
    bool is_own;           /* not of a project that was downloaded or vendored */
    bool uses_cuda;        /* itself, or through the project's libraries */
    bool is_run;           /* a test of CTest's names it */
} gt_cmake_executable;

typedef struct {
    gt_device_kind kind;
    gt_strings args;
    gt_tool_result tried;
    gt_cmake_variables variables;
    const char *name; /* of the project; NULL if it did not get that far */

    /* If it configured: */
    gt_cmake_targets targets;
    GT_LIST(gt_cmake_executable) programs;
    gt_ctests tests;
    uint32_t cuda_targets;
} gt_cmake_attempt;

/* `source` is the project's folder, from the root. */
const gt_cmake_attempt *gt_cmake_try(gt_arena *arena, gt_tryout *tryout, const gt_scan *scan,
                                     const char *source, gt_device_kind kind, gt_strings args);

bool gt_cmake_configured(const gt_cmake_attempt *attempt);
/* The program at an absolute path, or NULL. */
gt_cmake_executable *gt_cmake_program_at(const gt_cmake_attempt *attempt, const char *path);
/* Whether its framework, name or place says that it is a test. */
bool gt_cmake_looks_like_test(const gt_cmake_executable *program);
