/* The programs that a CMake project defines, through CMake's file API. Private to build/. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct {
    const char *name; /* of its CMake target */
    const char *path; /* absolute */
} gt_cmake_program;

typedef GT_LIST(gt_cmake_program) gt_cmake_programs;

/* Makes CMake describe the project whenever it configures `tree`. */
bool gt_cmake_programs_ask(gt_arena *arena, const char *tree, gt_error *err);

/* Empty if there is no such description. */
gt_cmake_programs gt_cmake_programs_read(gt_arena *arena, const char *tree);
