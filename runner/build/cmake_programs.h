/* The targets that a CMake project defines, through CMake's file API. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct {
    const char *name; /* of its CMake target */
    const char *path; /* absolute */
} gt_cmake_program;

typedef GT_LIST(gt_cmake_program) gt_cmake_programs;

/* Paths are absolute. */
typedef struct {
    const char *name;
    const char *type;      /* as CMake has it, such as "EXECUTABLE" or "UTILITY" */
    const char *path;      /* of what it builds; may be NULL */
    const char *dir;       /* of the CMakeLists.txt that defines it */
    const char *build_dir; /* the matching folder of the tree */
    gt_strings sources;
    gt_strings libraries; /* as on its link line */
    gt_strings needs;     /* the names of the targets that are built before it */
    gt_strings defines;
    bool compiles_cuda;
} gt_cmake_target;

typedef GT_LIST(gt_cmake_target) gt_cmake_targets;

/* Makes CMake describe the project whenever it configures `tree`. */
bool gt_cmake_programs_ask(gt_arena *arena, const char *tree, gt_error *err);

/* These are empty if there is no such description. */
gt_cmake_targets gt_cmake_targets_read(gt_arena *arena, const char *tree);
gt_cmake_programs gt_cmake_programs_read(gt_arena *arena, const char *tree);

/* Whether it is in `graph`, which is what `ninja -t graph` prints. */
bool gt_cmake_target_is_in(gt_arena *arena, const gt_cmake_target *target, const char *tree,
                           const char *graph);
